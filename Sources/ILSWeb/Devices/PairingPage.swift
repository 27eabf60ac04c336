import HTTPServer
import HostSystem
import ILSAccess
import ILSGate
import ILSPresentation
import ILSShared

/// Where a pairing link leads. A script copies the code from the link's fragment into the form.
struct PairingPage {
    let gate: Gate
    let pairingService: PairingService
    let addresses: AddressBook

    func show(_ call: Call) async -> HTTPResponse {
        let isPaired = (try? await gate.admit(call.request)) != nil
        if !isPaired, let secret = try? await gate.browsers.migrateCookie(of: call.request) {
            return SignInPage.page(
                giving: secret, as: BrowserCredentials.kind(for: call.request), of: gate.browsers, next: "/")
        }
        // The empty fragment keeps the browser from carrying the code along.
        return isPaired
            ? .redirect(to: "/#") : Self.page(needsRoot: call.request.isTLS && addresses.state.anchor != nil)
    }

    func submit(_ call: Call) async throws -> HTTPResponse {
        try Gate.checkOrigin(of: call.request)
        let fields = call.request.form
        let request = PairingRequest(code: fields["code"] ?? "", deviceName: fields["deviceName"] ?? "")
        do {
            let kind = BrowserCredentials.kind(for: call.request)
            let pairing = try await pairingService.pair(request, from: call.clientAddress, as: kind)
            // Someone at this machine needs no alerts yet.
            let next = Network.isLoopback(call.request.hostName) ? "/" : "/welcome"
            return SignInPage.page(giving: pairing.token, as: kind, of: gate.browsers, next: next)
        } catch let problem as APIError {
            return Self.page(filledWith: request, problem: problem).withStatus(of: problem)
        }
    }

    /// With `needsRoot`, the script checks that the browser trusts ILS's certificate, and has not merely been told to
    /// ignore its warning.
    static func page(filledWith request: PairingRequest? = nil, problem: APIError? = nil, needsRoot: Bool = false)
        -> HTTPResponse
    {
        .document(title: "Pair") {
            Tag.main(.class("solo")) {
                Tag.form(
                    .id("pairing"), .class("stack"), .post, .action("/pair"),
                    .data("page", problem == nil ? nil : "/pair")
                ) {
                    Tag.h1(.class("wordmark")) { "ILS" }
                    Tag.p {
                        Phrase.pairing
                    }
                    if let problem { Component.banner(problem) }
                    if needsRoot { certificateNotes }
                    Component.homeScreenSteps
                    Component.field("Code", hint: Phrase.pairingCode) {
                        Tag.input(
                            .name("code"), .value(request?.code ?? ""), .class("mono"), .verbatim, .flag("required"))
                    }
                    Component.field("Name of this device") {
                        Tag.input(.name("deviceName"), .value(request?.deviceName ?? ""), .flag("required"))
                    }
                    Tag.button(.class("button primary"), .id("pair")) { "Pair" }
                    Tag.a(.id("open-app"), .class("button"), .flag("hidden")) { "Open in the iPhone app instead" }
                }
            }
        }
    }

    @HTMLBuilder private static var certificateNotes: HTML {
        Tag.div(.id("trusted"), .flag("hidden")) {
            Component.banner("This browser trusts ILS. Now scan the pairing QR code, or type its code.", tone: .neutral)
        }
        Tag.div(.class("stack"), .id("untrusted"), .flag("hidden")) {
            Component.banner(
                "This browser does not trust ILS’s certificate yet, so alerts and terminals would not work.",
                tone: .warning)
            Tag.a(.class("button primary"), .href("/certificate")) { "Install the certificate" }
        }
    }
}
