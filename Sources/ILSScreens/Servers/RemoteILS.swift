import Foundation
import ILSPresentation
import ILSSSH

/// The state of ILS and Claude Code on an SSH host, and the commands that ILS runs there.
struct RemoteILS: Sendable {
    /// Where the server listens, as its host sees it.
    struct Endpoint: Equatable, Sendable {
        let host: String
        let port: Int

        init(_ printed: String) throws {
            let parts = URLComponents(string: printed)
            guard parts?.scheme != "https" else {
                throw SSHError.failed(
                    "ILS has a TLS certificate of yours there, which does not fit a forwarded port. "
                        + "Pair with its https address instead.")
            }
            guard let host = parts?.host, let port = parts?.port else {
                throw SSHError.failed("`ils address` gave no address. Update ILS on the host.")
            }
            (self.host, self.port) = (host.filter { !"[]".contains($0) }, port)
        }

        func forward(through connection: SSHConnection) async throws -> SSHForward {
            try await connection.forward(toHost: host, port: port)
        }
    }

    private let connection: SSHConnection
    private let found: [String: String]

    private static let survey = [
        "cd", #"ils=$(command -v ils)"#, #"say ils "$ils""#,
        #"say claude "$(command -v "${ILS_CLAUDE:-claude}" || command -v "$HOME/.claude/local/claude")""#,
        #"n=1; free=ils; while [ -e "$free" ]; do n=$((n + 1)); free=ils-$n; done; say free "$free""#,
        #"if [ -n "$ils" ]; then say address "$("$ils" address 2>/dev/null)""#,
        #"if list=$("$ils" devices 2>&1); then say devices "-$(printf %s "$list" | cut -d " " -f 1 | tr "\n" " ")""#,
        #"else say error "$(printf %s "$list" | tr "\n" " ")"; fi; fi"#,
    ]

    /// In a session of its own and with none of the login's streams, so that it outlives the login. Its standard output
    /// is dropped, since it can hold a pairing link.
    private static let launch = [
        "cd", #"log="${ILS_HOME:-$HOME/.ils}/started-by-ssh.log""#,
        #"detach=$(command -v setsid || command -v nohup)"#,
        #""$detach" "$1" serve $2 </dev/null >/dev/null 2>"$log" & server=$!"#,
        #"n=0; until "$1" address >/dev/null 2>&1 || [ $n = 80 ]; do kill -0 $server 2>/dev/null || break"#,
        #"n=$((n + 1)); sleep 0.2; done"#,
        #"say address "$("$1" address 2>/dev/null)"; say error "$(tail -n 3 "$log" | tr "\n" " ")""#,
    ]

    init(on connection: SSHConnection) async throws {
        self.connection = connection
        found = try await Self.ask(Self.survey, on: connection)
    }

    /// The path of `ils`.
    var program: String? { found["ils"] }
    var hasClaude: Bool { found["claude"] != nil }
    /// An unused folder name in the user's home.
    var freeFolder: String { found["free"].flatMap { $0.wholeMatch(of: /ils(-\d+)?/) == nil ? nil : $0 } ?? "ils" }

    /// Nil if the server is not running.
    func endpoint() throws -> Endpoint? { try found["address"].map(Endpoint.init) }

    func knows(device id: String) throws -> Bool {
        guard let listed = found["devices"] else { throw Self.failure("`ils` does not run", found) }
        return listed.dropFirst().split(separator: " ").contains(id[...])
    }

    func start() async throws -> Endpoint {
        var said = try await Self.ask(Self.launch, arguments: [program ?? "", ""], on: connection)
        // On a shared host the usual port may be another user's, and through SSH any will do.
        if said["address"] == nil, said["error"]?.contains("already in use") == true {
            said = try await Self.ask(Self.launch, arguments: [program ?? "", "--port=0"], on: connection)
        }
        guard let address = said["address"] else { throw Self.failure("ILS did not start", said) }
        return try Endpoint(address)
    }

    func makeToken(named name: String) async throws -> String {
        let create = #"if token=$("$1" token create "$2" 2>&1); then say token "$token"; else say error "$token"; fi"#
        let said = try await Self.ask([create], arguments: [program ?? "", name], on: connection)
        guard let token = said["token"]?.wholeMatch(of: /[!-~]+/)?.0 else {
            throw Self.failure("No token was made", said)
        }
        return String(token)
    }

    private static func ask(
        _ statements: [String], arguments: [String] = [], on connection: SSHConnection
    ) async throws -> [String: String] {
        guard
            let said = try await RemoteShell.ask(
                statements, arguments: arguments, asInTheTerminal: true, on: connection)
        else { throw SSHError.failed("This login cannot run commands with `sh`. ILS needs Linux or macOS.") }
        return said
    }

    private static func failure(_ what: String, _ said: [String: String]) -> SSHError {
        .failed("\(what) on the host. \(Wording.oneLine(said["error"] ?? "It gave no reason.", limit: 300))")
    }
}

extension SSHForward {
    var address: URL {
        get throws {
            guard let url = URL(string: "http://127.0.0.1:\(localPort)") else { throw URLError(.badURL) }
            return url
        }
    }
}
