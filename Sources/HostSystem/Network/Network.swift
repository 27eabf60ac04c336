import CHostSystem
import Foundation

package enum Network {
    /// Opens a TCP listener. Port 0 lets the system choose. Looking up a host name may block.
    package static func listen(host: String, port: Int) throws -> (socket: Int32, port: Int) {
        let socket = host_listen(host, Int32(port))
        guard socket >= 0 else { throw SystemError("listen on \(host) port \(port)", code: -socket) }
        return (socket, Int(host_local_port(socket)))
    }

    /// Nil if no connection is waiting.
    package static func accept(on listener: Int32) throws -> Int32? {
        let socket = host_accept(listener)
        guard socket < 0 else { return socket }
        guard [EAGAIN, EINTR, ECONNABORTED].contains(-socket) else { throw SystemError("accept", code: -socket) }
        return nil
    }

    package static func peerAddress(of socket: Int32) -> String? { address(of: socket, ofPeer: true) }
    package static func localAddress(of socket: Int32) -> String? { address(of: socket, ofPeer: false) }

    private static func address(of socket: Int32, ofPeer: Bool) -> String? {
        var text = [CChar](repeating: 0, count: 64)
        guard host_socket_address(socket, ofPeer ? 1 : 0, &text, text.count) == 0 else { return nil }
        // An IPv6 socket reports an IPv4 address with this prefix.
        return String(String(terminated: text).trimmingPrefix("::ffff:"))
    }

    /// Whether the text is an IPv4 or IPv6 address, and not a name.
    package static func isAddress(_ host: String) -> Bool {
        var parsed = in6_addr()
        return inet_pton(AF_INET, host, &parsed) == 1 || inet_pton(AF_INET6, host, &parsed) == 1
    }

    /// Whether an address or a name always means this machine.
    package static func isLoopback(_ host: String) -> Bool {
        (host.hasPrefix("127.") && isAddress(host)) || host == "::1" || host == "localhost"
            || host.hasSuffix(".localhost")
    }

    package static func allowOpenFiles(_ count: Int) { host_raise_file_limit(UInt32(count)) }

    /// The machine's name without its domain.
    package static var hostName: String { String(fullHostName.prefix { $0 != "." }) }

    package static var fullHostName: String {
        var text = [CChar](repeating: 0, count: 256)
        gethostname(&text, text.count - 1)
        return String(terminated: text)
    }

    /// The name that multicast DNS would give this machine, such as `desk.local`. Nil if its name is not fit for that.
    package static func localName() async -> String? {
        #if os(macOS)
            // A Mac's host name can come from DHCP, and Bonjour has a name of its own.
            let command = Command(
                path: "/usr/sbin/scutil", arguments: ["--get", "LocalHostName"], environment: [:], directory: "/")
            let name = (try? await command.run(timeout: .seconds(5)))?.output.filter { !$0.isNewline } ?? hostName
        #else
            let name = hostName
        #endif
        let isFit = name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        return isFit && !name.isEmpty ? "\(name.lowercased()).local" : nil
    }

    /// Whether the name leads to one of the addresses. It can block the calling thread for many seconds.
    package static func resolves(_ name: String, toOneOf addresses: [String]) -> Bool {
        host_resolves_to(name, " \(addresses.joined(separator: " ")) ") != 0
    }

    /// The IPv4 addresses at which other devices may reach this machine, the likeliest first.
    package static func ownAddresses() -> [String] {
        addresses().sorted { rank($0.interface) < rank($1.interface) }.map(\.address)
    }

    /// The one of these that is Tailscale's. On a Mac, other VPNs use the same range on the same kind of interface, so
    /// there it must be among the addresses that Tailscale has `reported`.
    package static func tailscaleAddress(reported: [String]) -> String? {
        addresses().first { $0.interface.hasPrefix("tailscale") || reported.contains($0.address) }?.address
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
