import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct RemoteAccessView: View {
    @State private var model: RemoteAccessModel

    init(workspace: Workspace) { _model = State(initialValue: RemoteAccessModel(in: workspace)) }

    var body: some View {
        List {
            if model.state == .loaded {
                if model.addresses.isEmpty { Text(RemotePhrase.noAddress).listRowBackground(Theme.card) }
                ForEach(model.addresses, id: \.url) { address in section(for: address).listRowBackground(Theme.card) }
                section(for: model.offer(of: .tailscale)).listRowBackground(Theme.card)
                if model.tailscale.canSwitch { tailscale.listRowBackground(Theme.card) }
                section(for: model.offer(of: .network)).listRowBackground(Theme.card)
                tunnel.listRowBackground(Theme.card)
                section(for: model.offer(of: .local)).listRowBackground(Theme.card)
                namedTunnel.listRowBackground(Theme.card)
                publicAddress.listRowBackground(Theme.card)
            } else {
                LoadStateView(state: model.state) { await model.refresh() }.listRowBackground(Color.clear)
            }
        }
        .navigationTitle(Phrase.remoteAccess)
        .task { await model.run() }
    }

    private func section(for address: ReachableAddress) -> some View {
        Section(address.label) {
            Text(address.url).font(Theme.code).textSelection(.enabled)
            if address.kind == .quickTunnel { Note(RemotePhrase.quickTunnel) }
            if let code = model.code, code.url == address.url {
                QRCodeView(squares: code.squares)
                if code.pairs { Note(RemotePhrase.invitation, tone: .neutral) }
                if !code.pairs, address.pin != nil { Note(RemotePhrase.guideCode, tone: .neutral) }
                Button(Phrase.copyLink) { Phone.copy(code.link) }
            }
            Button(Phrase.pairHere) { Task { await model.showCode(for: address, pairs: true) } }
        }
    }

    private func section(for offer: Reach.Offer) -> some View {
        Section(offer.id.title) {
            if offer.isOn { Badge(offer.state) }
            Note(offer.summary, tone: .neutral)
            Note(offer.problem)
            if offer.id == .network, let fingerprint = model.fingerprint {
                Note(RemotePhrase.fingerprint, tone: .neutral)
                Text(fingerprint).font(Theme.code).textSelection(.enabled)
            }
            if offer.canSwitch { Button(offer.action) { Task { await model.flip(offer.id) } }.disabled(model.isBusy) }
        }
    }

    private var tailscale: some View {
        Section {
            Toggle(isOn: $model.listensOnTailscale) { Text(Phrase.listenOnTailscale) }
                .disabled(model.isBusy)
                .onChange(of: model.listensOnTailscale) { Task { await model.saveTailscale() } }
            Note(model.tailscale.summary, tone: .neutral)
            Note(model.tailscale.problem, tone: .error)
        }
    }

    private var tunnel: some View {
        Section(Reach.tunnel.title) {
            Badge(model.tunnel.state)
            Note(model.tunnel.summary, tone: .neutral)
            Note(model.tunnel.trouble, tone: .error)
            if model.tunnel.isOn {
                Button(Phrase.stopTunnel) { model.askToStopTunnel() }
            } else if model.tunnel.isInstalled {
                Button(model.tunnel.startLabel) { Task { await model.startTunnel() } }.disabled(model.isBusy)
            }
            if model.tunnel.hasToken { Button(Phrase.forgetToken, role: .destructive) { model.askToForgetToken() } }
        }
    }

    private var namedTunnel: some View {
        Section {
            SecureField("Token of a named tunnel", text: $model.token)
            Button("Connect") { Task { await model.sendToken() } }.disabled(!model.canSendToken)
        } footer: {
            Text(RemotePhrase.namedTunnel)
        }
    }

    private var publicAddress: some View {
        Section {
            TextField(Phrase.publicAddress, text: $model.publicURL).verbatimInput().keyboardType(.URL)
            Button("Save") { Task { await model.savePublicURL() } }.disabled(!model.canSavePublicURL)
        } footer: {
            Sentence(RemotePhrase.publicURL)
        }
    }
}

private struct QRCodeView: View {
    let squares: [[Bool]]

    /// Whole points, so that no seams show between the squares.
    private var side: CGFloat { CGFloat(max(1, 240 / (squares.count + 8))) }

    var body: some View {
        VStack(spacing: 0) {
            ForEach(squares.indices, id: \.self) { y in
                HStack(spacing: 0) {
                    ForEach(squares[y].indices, id: \.self) { x in
                        Color(palette: squares[y][x] ? .canvas : .text).frame(width: side, height: side)
                    }
                }
            }
        }
        .padding(4 * side)
        .background(Color(palette: .text))
        .frame(maxWidth: .infinity)
        .accessibilityElement(children: .combine)
        .accessibilityLabel(Phrase.qrCode)
    }
}
