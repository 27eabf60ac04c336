import Foundation
import HostSystem
import ILSAccess
import ILSShared

/// `config.json`, which the user edits by hand. One that cannot be understood is reported and left alone.
struct ConfigFile {
    let path: String
    let home: String

    func read() throws -> ServerOptions {
        let json = Data(try text().utf8)
        do {
            let keys = (try JSONFault.decode(json) as [String: JSONValue]).keys
            for key in keys.sorted() where ServerOptions.CodingKeys(rawValue: key) == nil {
                Terminal.complain("\(path): \"\(key)\" is not an option, and is ignored.")
            }
            return try checked(JSONFault.decode(json))
        } catch let error as JSONFault {
            throw Failure("\(path): \(Self.describe(error))")
        }
    }

    /// The rest of the file stays as it was written.
    func remember(lan: Bool) throws {
        var document = try JSONDocument(Files.info(path) == nil ? [] : Files.bytes(of: path))
        try document.set(["lan"], to: JSONNode(.bool(lan)))
        try Files.replace(path, with: document.bytes)
    }

    private func text() throws -> String {
        let text = Files.info(path) == nil ? "" : try Files.text(of: path)
        if text.utf8.contains(0) { throw Failure("\(path) is not UTF-8 text. Save it as UTF-8.") }
        return text.allSatisfy(\.isWhitespace) ? "{}" : text
    }

    private func checked(_ given: ServerOptions) throws -> ServerOptions {
        let ranges: [(String, Int?, ClosedRange<Int>)] = [
            ("port", given.port, ServerOptions.ports), ("maxProcesses", given.maxProcesses, 1...1000),
            ("idleSeconds", given.idleSeconds, 1...10_000_000), ("silenceSeconds", given.silenceSeconds, 1...3600),
        ]
        for case (let key, let value?, let range) in ranges where !range.contains(value) {
            throw Failure("\(path): \"\(key)\" must be from \(range.lowerBound) to \(range.upperBound).")
        }
        if (given.tlsCert == nil) != (given.tlsKey == nil) {
            throw Failure("\(path): \"tlsCert\" and \"tlsKey\" go together.")
        }
        var options = given
        options.tlsCert = given.tlsCert.map(absolute)
        options.tlsKey = given.tlsKey.map(absolute)
        options.cloudflared = given.cloudflared.map(absolute)
        options.publicURL = given.publicURL.flatMap(Origin.init)?.url
        if options.publicURL == nil, given.publicURL?.isEmpty == false {
            throw Failure("\(path): \"publicURL\" must be like https://ils.example.com, with no path.")
        }
        options.allowedHosts = try given.allowedHosts?.map { name in
            guard let host = Origin(name)?.host else {
                throw Failure("\(path): \"allowedHosts\" takes whole names such as desk.example, not \"\(name)\".")
            }
            return host
        }
        return options
    }

    /// A relative path starts at this file's folder, wherever the server was started.
    private func absolute(_ given: String) -> String {
        let file = Files.expandingTilde(given, home: home)
        return file.hasPrefix("/") ? file : "\(Files.parent(of: path) ?? "")/\(file)"
    }

    private static func describe(_ fault: JSONFault) -> String {
        switch fault {
        case .syntax(let words): "this is not valid JSON. \(words)"
        case .number: "a setting that takes a whole number has a fraction, or one that is too large."
        case .notAnObject: "it must hold one JSON object."
        case .field(let name, let problem): "\"\(name)\" \(problem)."
        }
    }
}
