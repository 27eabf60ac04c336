import HTTPServer
import ILSAccess
import ILSGate
import ILSPresentation
import ILSShared

/// The server's addresses, and the ways to get one that works from anywhere.
struct RemotePage {
    let overviews: OverviewSource
    let pairing: PairingService
    let remote: RemoteService

    func show(_ call: Call) async throws -> HTTPResponse {
        let access = try await remote.status()
        let choices = Reach.allCases.map { reach in
            Fragment(
                reach.rawValue,
                reach == .tunnel ? tunnel(access.tunnel) : card(for: reach.offer(in: access), in: access))
        }
        let question = Fragment("question", Component.sectionTitle(Reach.question))
        let ways = Region("results", try await addresses(of: access) + [question] + choices)
        if call.wantsRegions { return .regions(ways) }
        return try await SetupFrame(Phrase.remoteAccess, in: .settings, back: "/settings", overviews: overviews).page {
            Component.polled { ways.html }
            Component.sectionTitle("Named tunnel")
            Tag.form(.class("inline-form"), .post, .action("/remote/tunnel/start"), .data("acts")) {
                Tag.input(
                    .type("password"), .name("token"), .aria("label", "Tunnel token"), .verbatim, .flag("required"),
                    .placeholder(access.tunnel.hasToken ? "Another token" : "Token"))
                Tag.button(.class("button")) { "Connect" }
            }
            Tag.small { RemotePhrase.namedTunnel }
            Component.sectionTitle(Phrase.publicAddress)
            Tag.form(.class("inline-form"), .post, .action("/remote/public"), .data("acts")) {
                Tag.input(
                    .name("url"), .value(access.publicURL ?? ""), .aria("label", Phrase.publicAddress), .verbatim,
                    .attribute("inputmode", "url"), .placeholder("https://ils.example.com"))
                Tag.button(.class("button")) { "Save" }
            }
            Tag.small { Component.sentence(RemotePhrase.publicURL) }
        }
    }

    /// Replaces the plain QR code. That code's fragment is not patched again unless its address changes.
    func invite(_ call: Call) async throws -> Outcome {
        let invitation = try await remote.invitation(
            to: call.text("url") ?? "", pairing: pairing, for: call.device)
        return .show(
            Tag.div(.class("invitation")) {
                Self.qrCode(of: invitation)
                Tag.small { RemotePhrase.invitation }
                Tag.div(.class("button-row")) {
                    Tag.a(.class("button"), .href(invitation.link)) { "Pair this browser there" }
                    Tag.button(.class("button"), .data("copies-text", invitation.link)) { Phrase.copyLink }
                }
            })
    }

    func switchReach(_ call: Call) async throws -> Outcome {
        guard let reach = Reach(rawValue: call.subject) else { throw APIError(.notFound, "There is no such way in.") }
        _ = try await remote.update(reach.change(isOn: call.switchesOn))
        return .refresh
    }

    func switchTailscale(_ call: Call) async throws -> Outcome {
        _ = try await remote.update(RemoteAccessChange(tailscale: call.switchesOn))
        return .refresh
    }

    func savePublicURL(_ call: Call) async throws -> Outcome {
        _ = try await remote.update(RemoteAccessChange(publicURL: call.posted("url")))
        return .reload
    }

    /// A token that is refused stays in its field.
    func startTunnel(_ call: Call) async throws -> Outcome {
        let token = call.posted("token")
        let status = try await remote.tunnel.start(token: token)
        if !token.isEmpty, !status.running, let problem = status.problem { throw APIError(.upstream, problem) }
        return token.isEmpty ? .refresh : .reload
    }

    func stopTunnel(_ call: Call) async throws -> Outcome {
        _ = try await remote.tunnel.stop()
        return .refresh
    }

    func forgetToken(_ call: Call) async throws -> Outcome {
        _ = try await remote.tunnel.forgetToken()
        return .reload
    }

    private func addresses(of access: RemoteAccess) async throws -> [Fragment] {
        guard !access.addresses.isEmpty else {
            return [Fragment("none", Tag.p(.class("hint")) { RemotePhrase.noAddress })]
        }
        var fragments: [Fragment] = []
        for (index, entry) in access.addresses.enumerated() {
            // Skips an address that has just disappeared.
            guard let plain = try? await remote.invitation(to: entry.url, pairing: nil) else { continue }
            fragments.append(Fragment(entry.url, card(for: entry, code: index == 0 ? plain : nil)))
        }
        return fragments
    }

    private func card(for entry: ReachableAddress, code: Invitation?) -> HTML {
        Component.item(entry.label) {
            Tag.button(.class("button"), .data("copies-text", entry.url)) { "Copy" }
        } details: {
            Tag.p(.class("mono")) { entry.url }
            Component.caution(entry.kind == .quickTunnel ? RemotePhrase.quickTunnel : nil)
            Tag.form(
                .class("invitation"), .post, .action(address("/remote/invitation", ["url": entry.url])), .data("acts")
            ) {
                if let code {
                    Self.qrCode(of: code)
                    Tag.small { entry.pin == nil ? RemotePhrase.plainCode : RemotePhrase.guideCode }
                }
                Tag.button(.class("button")) { Phrase.pairHere }
            }
        }
    }

    private func card(for offer: Reach.Offer, in access: RemoteAccess) -> HTML {
        let (reach, action) = (offer.id, address("/remote/reach", ["name": offer.id.rawValue]))
        return Component.item(reach.title) {
            if offer.canSwitch {
                Component.toggle(
                    reach.title, isOn: offer.isOn, action, confirmation: reach.confirmation(turningOn: !offer.isOn))
            } else if offer.isOn {
                Component.badge(offer.state)
            }
        } details: {
            Tag.p(.class("note")) { Component.sentence(offer.summary) }
            Component.caution(offer.problem)
            if reach == .network, let fingerprint = access.lan?.fingerprint { Component.fingerprint(fingerprint) }
            if reach == .tailscale, access.tailscale.canSwitch { plainTailscale(access.tailscale) }
        }
    }

    @HTMLBuilder private func plainTailscale(_ tailscale: RemoteAccess.Tailscale) -> HTML {
        Tag.div(.class("item-head")) {
            Tag.span(.class("item-name")) { Phrase.listenOnTailscale }
            Component.toggle(Phrase.listenOnTailscale, isOn: tailscale.isOn, "/remote/tailscale")
        }
        Tag.p(.class("note")) { tailscale.summary }
        Component.caution(tailscale.problem, tone: .error)
    }

    private func tunnel(_ tunnel: TunnelStatus) -> HTML {
        Component.item(Reach.tunnel.title) {
            Component.badge(tunnel.state)
        } details: {
            Tag.p(.class("note")) { Component.sentence(tunnel.summary) }
            Component.caution(tunnel.trouble, tone: .error)
            Tag.div(.class("button-row")) {
                if tunnel.isOn {
                    Component.action(Phrase.stopTunnel, "/remote/tunnel/stop", confirmation: RemotePhrase.stopTunnel)
                } else if tunnel.isInstalled {
                    Component.action(tunnel.startLabel, "/remote/tunnel/start", style: "primary")
                }
                if tunnel.hasToken {
                    Component.action(
                        Phrase.forgetToken, "/remote/tunnel/forget", style: "danger",
                        confirmation: RemotePhrase.forgetToken
                    )
                }
            }
        }
    }

    /// A rectangle for each run of dark squares, within the margin of four that scanners need.
    private static func qrCode(of invitation: Invitation) -> HTML {
        let side = invitation.qrCode.count + 8
        return Tag.svg(
            .class("qr-code"), .attribute("viewBox", "-4 -4 \(side) \(side)"), .role("img"),
            .aria("label", Phrase.qrCode)
        ) {
            for (y, row) in invitation.qrCode.map({ Array($0.utf8) }).enumerated() {
                for run in row.split(separator: UInt8(ascii: "0")) {
                    Tag.rect(
                        .attribute("x", "\(run.startIndex)"), .attribute("y", "\(y)"),
                        .attribute("width", "\(run.count)"), .attribute("height", "1"))
                }
            }
        }
    }
}
