import CHostSystem
import Foundation

package enum Network {
    /// Opens a TCP listener. Port 0 lets the system choose. Looking up a host name may block.
    package static func listen(host: String, port: Int) throws -> (socket: Int32, port: Int) {
        let socket = host_listen(host, Int32(port))
        guard socket >= 0 else { throw SystemError("listen on \(host) port \(port)", code: -socket) }
        return (socket, Int(host_local_port(socket)))
    }

    package static func peerAddress(of socket: Int32) -> String? {
        var text = [CChar](repeating: 0, count: 64)
        return host_peer_address(socket, &text, text.count) == 0 ? String(terminated: text) : nil
    }

    package static func allowOpenFiles(_ count: Int) { host_raise_file_limit(UInt32(count)) }

    /// The machine's name without its domain.
    package static var hostName: String {
        var text = [CChar](repeating: 0, count: 256)
        gethostname(&text, text.count - 1)
        return String(String(terminated: text).prefix { $0 != "." })
    }

    /// The IPv4 addresses under which devices on the same network may reach this machine, the likeliest first.
    package static func lanAddresses() -> [String] {
        addresses().filter { !isTailscale($0.address, on: $0.interface) }
            .sorted { rank($0.interface) < rank($1.interface) }.map(\.address)
    }

    package static func tailscaleAddress() -> String? {
        addresses().first { isTailscale($0.address, on: $0.interface) }?.address
    }

    /// Tailscale's range is 100.64.0.0/10. Carriers use it too, but not on an interface with one of these names.
    package static func isTailscale(_ address: String, on interface: String) -> Bool {
        let numbers = address.split(separator: ".").compactMap { Int($0) }
        return ["tailscale", "utun"].contains(where: interface.hasPrefix) && numbers.count == 4 && numbers[0] == 100
            && (64...127).contains(numbers[1])
    }

    private static func addresses() -> [(interface: String, address: String)] {
        var first: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&first) == 0, let first else { return [] }
        defer { freeifaddrs(first) }
        return sequence(first: first) { $0.pointee.ifa_next }.compactMap { entry in
            address(of: entry.pointee).map { (String(cString: entry.pointee.ifa_name), $0) }
        }
    }

    private static func address(of entry: ifaddrs) -> String? {
        let wanted = UInt32(IFF_UP) | UInt32(IFF_RUNNING)
        guard entry.ifa_flags & (wanted | UInt32(IFF_LOOPBACK)) == wanted,
            let address = entry.ifa_addr, address.pointee.sa_family == AF_INET
        else { return nil }
        var text = [CChar](repeating: 0, count: 64)
        let length = socklen_t(MemoryLayout<sockaddr_in>.size)
        guard getnameinfo(address, length, &text, socklen_t(text.count), nil, 0, NI_NUMERICHOST) == 0 else {
            return nil
        }
        let numeric = String(terminated: text)
        return numeric.hasPrefix("169.254.") ? nil : numeric
    }

    /// Ethernet and Wi-Fi first; bridges of containers and virtual machines, which no phone reaches, last.
    private static func rank(_ interface: String) -> Int {
        if ["en", "eth", "wl"].contains(where: interface.hasPrefix) { return 0 }
        return ["docker", "br-", "bridge", "virbr", "vmnet", "veth"].contains(where: interface.hasPrefix) ? 2 : 1
    }

    /// Disables Nagle's algorithm, which delays a small write until the previous one is acknowledged. A peer delays
    /// that acknowledgement by 40 ms.
    package static func sendWithoutDelay(on socket: Int32) {
        var isOn: Int32 = 1
        setsockopt(socket, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
    }
}

extension String {
    init(terminated text: [CChar]) {
        self.init(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}
