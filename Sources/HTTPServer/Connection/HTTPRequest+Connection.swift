import CMicrohttpd
import HostSystem

extension HTTPRequest {
    /// Reads the request line and headers. Call it on the library's thread.
    init(connection: OpaquePointer?, method: UnsafePointer<CChar>, path: UnsafePointer<CChar>) {
        let arguments = Self.values(.GET_ARGUMENT_KIND, of: connection)
        let query = arguments.map {
            (PercentEncoding.decodeField($0.utf8), PercentEncoding.decodeField(($1 ?? "").utf8))
        }
        var headers: [String: String] = [:]
        for (name, value) in Self.values(.HEADER_KIND, of: connection) {
            let (name, value) = (name.lowercased(), value ?? "")
            headers[name] = headers[name].map { $0 + (name == "cookie" ? "; " : ", ") + value } ?? value
        }
        self.init(
            method: String(cString: method), path: String(cString: path),
            query: Dictionary(query) { _, last in last }, headers: headers)
        // The library has turned each plus sign into a space, which a request line cannot hold.
        rawQuery = arguments.map { name, value in value.map { "\(name)=\($0)" } ?? name }.joined(separator: "&")
            .replacing(" ", with: "+")
        let socket = shim_connection_socket(connection)
        (peerAddress, localAddress) = (Network.peerAddress(of: socket) ?? "", Network.localAddress(of: socket) ?? "")
        isTLS = shim_is_tls(connection) != 0
    }

    private static func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [(String, String?)] {
        let collect: MHD_KeyValueIterator = { list, _, name, value in
            let pair = (name.map { String(cString: $0) } ?? "", value.map { String(cString: $0) })
            list?.assumingMemoryBound(to: [(String, String?)].self).pointee.append(pair)
            return .YES
        }
        var values: [(String, String?)] = []
        withUnsafeMutablePointer(to: &values) { _ = MHD_get_connection_values(connection, kind, collect, $0) }
        return values
    }
}
