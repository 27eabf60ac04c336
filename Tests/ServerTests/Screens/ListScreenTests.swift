import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct ListScreenTests {
    /// Sessions titled by their number. The higher, the older.
    @discardableResult
    private func write(_ numbers: some Sequence<Int>, in box: Sandbox) throws -> [HandMadeSession] {
        try numbers.map { number in
            let session = try HandMadeSession(in: box, at: Date() - Double(3600 + 600 * number))
            session.common = ["gitBranch": "main"]
            try session.prompt("\(number)")
            return session
        }
    }

    /// Rows that are loaded while the server is indexing are all loaded again afterwards.
    private func waitForIndex(on connection: Connection) async throws {
        try await eventually {
            await connection.check()
            return await connection.isIndexing ? nil : true
        }
    }

    @Test func aLongListLoadsOnlyWhatIsNewAndKeepsItsPlace() async throws {
        try await Phone.run { phone in
            let written = try write(100..<330, in: phone.box)
            try await phone.box.listed(230)
            let (list, connection) = try (phone.workspace.sessions, phone.workspace.connection)
            try await waitForIndex(on: connection)
            let titles = { list.items.compactMap { Int($0.title) } }
            await list.load()
            for _ in 0..<2 { await list.loadMore() }
            #expect(titles() == Array(100..<250) && list.hasMore)
            #expect(list.items[0].badge?.label == "External" && list.items[0].listDetails.hasPrefix("main"))

            // A row that shows its old name was not loaded again.
            try await phone.box.client.updateSession(written[140].id, name: "Renamed elsewhere")
            try write(0..<60, in: phone.box)
            try await phone.box.listed(290)
            try await waitForIndex(on: connection)
            await list.loadMore()
            #expect(titles() == Array(100..<290))
            await list.refresh()
            #expect(titles() == Array(0..<60) + Array(100..<290) && list.hasMore)
            await list.loadMore()
            #expect(titles() == Array(0..<60) + Array(100..<330) && !list.hasMore)

            await list.rescan()
            #expect(titles() == Array(0..<50) && list.hasMore)
        }
    }

    @Test func pinsStandOnTopAndScopesNarrowEvenOffline() async throws {
        try await Phone.run { phone in
            let oldest = try #require(write(0..<12, in: phone.box).last)
            _ = try await phone.box.client.createSession(name: "Own")
            try await phone.box.listed(13)
            let (workspace, list) = try (phone.workspace, phone.workspace.sessions)
            workspace.navigation.go(to: .sessions)
            await list.load()
            await workspace.actions.perform(.pin, on: try #require(list.items.last))
            #expect(list.items.prefix(3).map(\.title) == ["11", "Own", "0"] && list.items.count == 13)
            #expect(workspace.recent.items.first?.id == oldest.id)

            for (scope, count) in [(SessionScope.terminal, 12), (.ils, 1), (.active, 0), (.pinned, 1)] {
                list.scope = scope
                await list.load()
                #expect(list.items.count == count, "\(scope)")
            }
            await workspace.actions.perform(.unpin, on: try #require(list.items.first))
            #expect(list.state == .empty(.sessions(SessionFilter(pinned: true))))

            try await phone.box.stop()
            list.scope = .ils
            await list.load()
            #expect(list.items.map(\.title) == ["Own"])
            list.search = "11"
            await list.load()
            #expect(list.items.isEmpty && list.state.isFailure)
            try await phone.box.start()
            try await phone.wait { list.state == .empty(.sessions(list.filter)) }
        }
    }

    @Test func whileTheServerIndexesRowsMayBeMissingAndAfterwardsAllAreLoadedOnce() async throws {
        try await Phone.run { phone in
            try write((0..<160).filter { $0 != 130 }, in: phone.box)
            try await phone.box.listed(159)
            let (list, connection) = try (phone.workspace.sessions, phone.workspace.connection)
            // A history this small is indexed too fast to watch, so polling stops and the status is set back.
            phone.app.setActive(false)
            await list.load()
            await connection.check()
            connection.status?.index.complete = false
            connection.status?.index.filesDone = 40
            connection.status?.index.filesTotal = 160
            #expect(connection.indexProgress?.fraction == 0.25 && connection.pollInterval == .seconds(1))
            for _ in 0..<3 { await list.loadMore() }
            try write([130], in: phone.box)
            try await phone.box.listed(160)

            await connection.check()
            #expect(connection.indexProgress == nil && connection.pollInterval == .seconds(30))
            await list.refresh()
            #expect(list.items.map(\.title) == (0..<160).map(String.init))
        }
    }

}

extension LoadState {
    var isFailure: Bool { if case .failed = self { true } else { false } }
}
