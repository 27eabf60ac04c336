/// The server's options from one source: flags, the environment or `config.json`. Nil means not given.
struct ServerOptions: Codable {
    enum CodingKeys: String, CodingKey, CaseIterable {
        case host, port, lan, tunnel, tlsCert, tlsKey, allowBypass, name, maxProcesses, idleSeconds, silenceSeconds
        case cloudflared, publicURL, allowedHosts
        case allowPlainHTTP
    }

    var host: String?
    var port: Int?
    var lan: Bool?
    var tunnel: Bool?
    var tlsCert: String?
    var tlsKey: String?
    var allowBypass: Bool?
    var allowPlainHTTP: Bool?
    // These can be set only in `config.json`.
    var name: String?
    var maxProcesses: Int?
    var idleSeconds: Int?
    var silenceSeconds: Int?
    var cloudflared: String?
    var publicURL: String?
    var allowedHosts: [String]?

    static let ports = 0...65535

    static func port(from text: String, givenAs source: String) throws -> Int {
        guard let port = Int(text), ports.contains(port) else {
            throw UsageError("\(source) must be a number from 0 to 65535, not \"\(text)\".")
        }
        return port
    }

    var saysWhereToListen: Bool { host != nil || lan != nil }

    var listenHost: String { host ?? (lan == true ? "0.0.0.0" : "127.0.0.1") }
    var listenPort: Int { port ?? 9090 }

    /// These options, with the gaps filled from the file's.
    func over(_ file: ServerOptions) -> ServerOptions {
        var merged = file
        if saysWhereToListen { (merged.host, merged.lan) = (host, lan) }
        if tlsCert != nil { (merged.tlsCert, merged.tlsKey) = (tlsCert, tlsKey) }
        merged.port = port ?? file.port
        merged.tunnel = tunnel ?? file.tunnel
        merged.allowBypass = allowBypass ?? file.allowBypass
        merged.allowPlainHTTP = allowPlainHTTP ?? file.allowPlainHTTP
        return merged
    }
}
