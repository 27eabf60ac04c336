import HostSystem

extension ServiceSettings {
    /// A helper program, with the environment that every child gets. Nil if it is not installed.
    func command(_ name: String, _ arguments: [String], in folder: String) async -> Command? {
        let environment = environment.filter { $0.key != "PORT" && !$0.key.hasPrefix("ILS_") }
        let searchPath = (environment["PATH"] ?? "").split(separator: ":").filter { $0.hasPrefix("/") }
        // A service starts without the shell's PATH.
        let candidates = (searchPath + ["/usr/bin", "/opt/homebrew/bin", "/usr/local/bin"]).map { "\($0)/\(name)" }
        return await offload { candidates.first(where: Files.isProgram) }.map {
            Command(path: $0, arguments: arguments, environment: environment, directory: folder)
        }
    }
}
