import Foundation
import HostSystem
import ILSAccess
import ILSCore

extension UserEnvironment {
    var configFile: ConfigFile { ConfigFile(path: data.configFile, home: home) }

    /// A flag wins over the environment, and that over `config.json`.
    func serverOptions(given flags: ServerOptions) throws -> ServerOptions {
        var given = flags
        if given.port == nil, let port = variables.variable("PORT") {
            given.port = try ServerOptions.port(from: port, givenAs: "PORT")
        }
        return given.over(try configFile.read())
    }

    func settings(from options: ServerOptions = ServerOptions()) -> ServiceSettings {
        let name = options.name.flatMap { $0.isEmpty ? nil : $0 } ?? Network.hostName
        var settings = ServiceSettings(version: ILS.version, name: name, home: home, environment: variables)
        settings.allowsBypass = options.allowBypass == true
        settings.publicURL = options.publicURL
        settings.allowedHosts = options.allowedHosts ?? []
        settings.cloudflared = variables.variable("ILS_CLOUDFLARED") ?? options.cloudflared
        if let limit = options.maxProcesses { settings.processLimit = limit }
        if let seconds = options.idleSeconds { settings.idleTime = .seconds(seconds) }
        if let seconds = options.silenceSeconds { settings.silenceLimit = .seconds(seconds) }
        return settings
    }
}

extension ServerOptions {
    /// Throws a sentence that names what is wrong with the user's certificate or key.
    func encryption() throws -> Listener.Encryption {
        guard let tlsCert, let tlsKey else { return allowPlainHTTP == true ? .none : .ownCertificate }
        return .given(try GivenCertificate(certificate: tlsCert, key: tlsKey, now: Date()))
    }
}
