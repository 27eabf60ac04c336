import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The server's addresses, and the ways to get one that works from anywhere.
@MainActor @Observable
public final class RemoteAccessModel {
    /// An address for another device to scan.
    public struct Code: Equatable, Sendable {
        public let url: String
        public let link: String
        /// Rows of squares, true for a dark one, without the margin.
        public let squares: [[Bool]]
        public let pairs: Bool
    }

    /// It is sent once, and never kept on the phone.
    public var token = ""
    public var publicURL = ""
    /// The state of the switch. Call `saveTailscale` after each change.
    public var listensOnTailscale = false
    public private(set) var code: Code?
    public private(set) var isBusy = false
    public private(set) var state = LoadState.loading
    private var access = RemoteAccess()

    private let workspace: Workspace
    @ObservationIgnored private var order = RequestOrder()

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var addresses: [ReachableAddress] { access.addresses }
    public var tunnel: TunnelStatus { access.tunnel }
    public var fingerprint: String? { access.lan?.fingerprint }
    public var tailscale: (summary: String, problem: String?, canSwitch: Bool) {
        (access.tailscale.summary, access.tailscale.problem, access.tailscale.canSwitch)
    }
    public var canSendToken: Bool { !isBusy && !token.allSatisfy(\.isWhitespace) }
    public var canSavePublicURL: Bool { !isBusy && publicURL != access.publicURL ?? "" }

    public func offer(of reach: Reach) -> Reach.Offer { reach.offer(in: access) }

    /// Turns a way on or off, after asking if that cuts devices off.
    public func flip(_ reach: Reach) async {
        let isOn = !offer(of: reach).isOn
        let apply: @MainActor () async -> Void = { [self] in
            await change { try await $0.updateRemoteAccess(reach.change(isOn: isOn)) }
        }
        guard let question = reach.confirmation(turningOn: isOn) else { return await apply() }
        workspace.confirmation.ask(question, button: "Turn off") { await apply() }
    }

    /// Keeps it fresh until its task is cancelled.
    public func run() async {
        await workspace.lifecycle.whileActive { [self] in
            repeat { await refresh() } while await workspace.platform.wait(.seconds(2))
        }
    }

    public func refresh() async {
        let request = order.next()
        do {
            let fresh = try await workspace.connection.perform { try await $0.remoteAccess() }
            if order.admits(responseTo: request) { show(fresh) }
        } catch {
            state.fail(with: error)
        }
        if code == nil, let first = addresses.first { await showCode(for: first, pairs: false) }
    }

    public func showCode(for address: ReachableAddress, pairs: Bool) async {
        guard let made = await workspace.attempt({ try await $0.invitation(to: address.url, pairs: pairs) }) else {
            return
        }
        code = Code(url: address.url, link: made.link, squares: made.qrCode.map { $0.map { $0 == "1" } }, pairs: pairs)
    }

    /// If that fails, the switch goes back.
    public func saveTailscale() async {
        guard listensOnTailscale != access.tailscale.isOn else { return }
        await change { [listensOnTailscale] in try await $0.updateRemoteAccess(.init(tailscale: listensOnTailscale)) }
        listensOnTailscale = access.tailscale.isOn
    }

    public func savePublicURL() async {
        let saved = await change { [publicURL] in try await $0.updateRemoteAccess(.init(publicURL: publicURL)) }
        if let saved { publicURL = saved.publicURL ?? "" }
    }

    public func startTunnel() async { await change { try await $0.startTunnel() } }

    /// A token that is refused stays in its field.
    public func sendToken() async {
        guard canSendToken else { return }
        if await change({ [token] in try await $0.startTunnel(token: token) })?.running == true { token = "" }
    }

    public func askToStopTunnel() {
        workspace.confirmation.ask(RemotePhrase.stopTunnel, button: "Stop") { [self] in
            await change { try await $0.stopTunnel() }
        }
    }

    public func askToForgetToken() {
        workspace.confirmation.ask(RemotePhrase.forgetToken, button: "Forget") { [self] in
            await change { try await $0.forgetTunnelToken() }
        }
    }

    @discardableResult
    private func change<Value>(_ call: (ILSClient) async throws -> Value) async -> Value? {
        isBusy = true
        defer { isBusy = false }
        let value = await workspace.attempt(call)
        order.dropPending()
        if let fresh = try? await workspace.connection.perform({ try await $0.remoteAccess() }) { show(fresh) }
        // Fetches the new address now, while the phone can still reach the server.
        workspace.connection.checkNow()
        return value
    }

    /// What the user has edited and not yet saved stays.
    private func show(_ fresh: RemoteAccess) {
        if publicURL == access.publicURL ?? "" { publicURL = fresh.publicURL ?? "" }
        if listensOnTailscale == access.tailscale.isOn { listensOnTailscale = fresh.tailscale.isOn }
        if !fresh.addresses.contains(where: { $0.url == code?.url }) { code = nil }
        (access, state) = (fresh, .loaded)
    }
}
