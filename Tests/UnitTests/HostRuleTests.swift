import Foundation
import HostSystem
import ILSAccess
import ILSPresentation
import ILSShared
import Testing

struct HostRuleTests {
    @Test func aChartHasAColumnForEachSampleAndAGapWhereNobodyWatched() throws {
        let samples = [(0.0, 10.0), (2.1, 0), (10.1, 50), (11.7, 100)].map { second, cpu in
            SystemMetrics(
                sampledAt: Date(timeIntervalSince1970: second), cpu: cpu, cores: 2, memory: .init(used: 19, total: 20),
                disk: .init(used: 0, total: 0), network: .init(received: 0, sent: 1536), loadAverage: [1, 2, 3])
        }
        let gauges = HostGauge.all(from: samples)
        let shares = try #require(gauges.first).columns.map(\.share)
        #expect(shares.count == 60 && Array(shares.drop { $0 == nil }) == [0.1, 0, nil, nil, nil, 0.5, 1])
        #expect(gauges.map(\.value) == ["100%", "1.00", "95%", "0%", "0 B/s", "1.5 KB/s"])
        #expect(gauges.filter { $0.tone == .warning }.map(\.title) == ["Memory"])
    }

    @Test func anAddressHasOneSpellingAndNothingAfterItsPort() {
        let typed = [" ILS.example.com:443/\n", "http://desk:80", "http://[::1]:9090"]
        #expect(typed.map { Origin($0)?.url } == ["https://ils.example.com", "http://desk", "http://[::1]:9090"])
        for wrong in ["", "ftp://a", "https://a/b", "https://user@a", "a:0", "a:65536", "a#b", "a b", "javascript:x"] {
            #expect(Origin(wrong) == nil, "\(wrong)")
        }
    }

    @Test func onlyTheBoxedAddressIsAQuickTunnels() {
        let news = { Cloudflared.news(in: "2026-01-02T03:04:05Z " + $0, port: 9090) }
        #expect(news("INF |  https://a-b.trycloudflare.com     |") == [.quickAddress("https://a-b.trycloudflare.com")])
        #expect(news("INF Requesting https://api.trycloudflare.com/tunnel") == [])
        #expect(news("INF Unregistered tunnel connection connIndex=3 event=0") == [.disconnected(index: 3)])
        #expect(news("INF Updated to new configuration config=\" version=1") == [.routes(address: nil)])
    }
}
