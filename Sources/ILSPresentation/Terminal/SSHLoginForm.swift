import Foundation

/// The fields that say where to log in, and as whom.
public struct SSHLoginForm: Equatable, Sendable {
    public var host: String
    public var port: String
    public var username: String

    public init(host: String = "", port: String = "22", username: String = "") {
        (self.host, self.port, self.username) = (host, port, username)
    }

    /// The host without surrounding whitespace, and without the brackets around an IPv6 address.
    public var hostName: String {
        let name = host.trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
        return name.hasPrefix("[") && name.hasSuffix("]") ? String(name.dropFirst().dropLast()) : name
    }

    /// 22 while the field is empty, and nil if it holds no port.
    public var portNumber: Int? {
        let digits = port.trimmingCharacters(in: .whitespacesAndNewlines)
        return digits.isEmpty ? 22 : Int(digits).flatMap { (1...65535).contains($0) ? $0 : nil }
    }

    public var user: String { username.trimmingCharacters(in: .whitespacesAndNewlines) }

    public var hostProblem: String? {
        let name = hostName
        if name.isEmpty { return "Enter the host's name or address." }
        if name.contains("@") { return "Enter the host alone. The user name has a field of its own." }
        if name.count(where: { $0 == ":" }) == 1 { return "Enter the host alone. The port has a field of its own." }
        let isPlain = name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ".-_:%".contains($0)) }
        return isPlain && name.count <= 253 && !name.hasPrefix("-")
            ? nil : "The host must be a name such as example.com, or an IP address."
    }

    public var portProblem: String? { portNumber == nil ? "The port must be a number from 1 to 65535." : nil }

    public var usernameProblem: String? {
        if user.isEmpty { return "Enter your user name on that host." }
        if user.count > 128 { return "The user name can have 128 characters at most." }
        let isPlain = !user.unicodeScalars.contains { $0.properties.generalCategory == .control }
        return isPlain ? nil : "The user name must be one line of plain text."
    }

    /// The first validation error, or nil if the form can be sent.
    public var problem: String? { hostProblem ?? portProblem ?? usernameProblem }
}
