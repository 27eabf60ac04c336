import ILSAccess
import ILSPresentation
import ILSSetup
import ILSShared

/// The questions of the first start and of `ils setup`. The server must be running, in this process or another.
struct SetupDialog {
    /// What the service needs from the server that it replaces, so that a phone can go on pairing meanwhile.
    struct Handover {
        let codes: [String: PairingCodes.Issued]
        /// A quick tunnel gets a new address, which needs a new QR code.
        let changesAddress: Bool
    }

    let user: UserEnvironment

    private var control: ControlChannel { ControlChannel(in: user.data) }

    /// Returns a value if the user wants the service, which the caller must stop the server for.
    func run() async throws -> Handover? {
        let reach = try await chooseReach()
        try await invite(by: reach)
        guard reach != nil else { return nil }
        if try await !HookService.using(user.data, settings: user.settings(), { await $0.status().isInstalled }),
            await Terminal.confirm(
                "Also answer the prompts of a `claude` in a terminal from your phone? This adds a hook.")
        {
            do { try await HookCommands(user: user).install() } catch {
                Terminal.complain(APIError.sentence(for: error))
            }
        }
        guard await ServiceCommands(user: user).canBeOffered() else { return nil }
        let changesAddress = try await change(RemoteAccessChange()).addresses.contains { $0.kind == .quickTunnel }
        let caveat = changesAddress ? " The tunnel gets a new address, so pair afterwards." : ""
        guard await Terminal.confirm("Keep ILS running in the background, also after a restart?\(caveat)") else {
            return nil
        }
        return Handover(codes: try await control.value(for: .handOverCodes) ?? [:], changesAddress: changesAddress)
    }

    /// Call it once the server has stopped and released the data folder.
    func installService(with flags: ServerOptions, _ handover: Handover) async throws {
        do { try await ServiceCommands(user: user).install(with: flags) } catch {
            throw Failure("\(APIError.sentence(for: error))\nStart ILS by hand again with `ils`.")
        }
        _ = try await control.ask(.takeOverCodes(handover.codes))
        guard handover.changesAddress else { return Terminal.say("The QR code above still works.") }
        try await open(.tunnel, beside: [.tunnel])
        try await invite(by: .tunnel)
    }

    private func invite(by reach: Reach?) async throws {
        Terminal.say("\n" + (try await control.ask(.invitation(reach: reach?.rawValue)) ?? ""))
    }

    /// Asks until a way works. Nil if the input ends.
    private func chooseReach() async throws -> Reach? {
        while true {
            let access = try await change(RemoteAccessChange())
            let offers = Reach.allCases.map { $0.offer(in: access) }
            let best =
                offers.firstIndex {
                    $0.id == .local || (($0.canSwitch || $0.isOn) && $0.problem == nil && $0.id != .tunnel)
                } ?? 0
            Terminal.say("\n\(Reach.question)\n\n" + offers.enumerated().map(Self.lines).joined())
            guard let index = await Terminal.choose(among: offers.count, default: best) else { return nil }
            do {
                try await open(offers[index].id, beside: offers.filter(\.isOn).map(\.id))
                return offers[index].id
            } catch {
                Terminal.say("\n" + APIError.sentence(for: error))
            }
        }
    }

    private func open(_ reach: Reach, beside earlier: [Reach]) async throws {
        if reach == .tunnel { Terminal.say("Opening the tunnel…") }
        let access = try await change(reach.change(isOn: true))
        if reach == .tunnel, !access.tunnel.running {
            if !earlier.contains(.tunnel) { _ = try await change(reach.change(isOn: false)) }
            throw Failure(access.tunnel.problem ?? "The tunnel did not connect.")
        }
        if reach == .tunnel, !access.tunnel.hasToken { Terminal.say(RemotePhrase.quickTunnel) }
        // `lan` in config.json is also what says that the question has been answered.
        if try user.configFile.read().lan == nil, access.lan?.canSwitch == true {
            try user.configFile.remember(lan: false)
        }
        for other in earlier
        where reach != .local && ![reach, .local].contains(other) && other.offer(in: access).canSwitch {
            if await Terminal.confirm("\(other.title) is still on. Turn it off?") {
                _ = try await change(other.change(isOn: false))
            }
        }
    }

    private func change(_ change: RemoteAccessChange) async throws -> RemoteAccess {
        guard let access: RemoteAccess = try await control.value(for: .changeRemoteAccess(change)) else {
            throw Failure("The server has stopped.")
        }
        return access
    }

    private static func lines(_ index: Int, _ offer: Reach.Offer) -> String {
        let state = offer.isOn && offer.id != .local ? " (on)" : ""
        return "  \(index + 1). \(offer.id.title)\(state)\n     \(offer.problem ?? offer.summary)\n"
    }
}
