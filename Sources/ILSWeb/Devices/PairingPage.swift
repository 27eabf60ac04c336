import HTTPServer
import ILSAccess
import ILSGate
import ILSPresentation
import ILSShared

/// Where a pairing link leads. A script copies the code from the link's fragment into the form.
struct PairingPage {
    let gate: Gate
    let pairingService: PairingService

    func show(_ call: Call) async -> HTTPResponse {
        let isPaired = (try? await gate.admit(call.request)) != nil
        // The empty fragment keeps the browser from carrying the code along.
        return isPaired ? .redirect(to: "/#") : Self.page()
    }

    func submit(_ call: Call) async throws -> HTTPResponse {
        try Gate.checkOrigin(of: call.request)
        let fields = call.request.form
        let request = PairingRequest(code: fields["code"] ?? "", deviceName: fields["deviceName"] ?? "")
        do {
            let pairing = try await pairingService.pair(request, from: call.clientAddress)
            var response = HTTPResponse.redirect(to: "/")
            response.headers["Set-Cookie"] = gate.cookie(holding: pairing.token, for: call.request)
            return response
        } catch let problem as APIError {
            return Self.page(filledWith: request, problem: problem).withStatus(of: problem)
        }
    }

    static func page(filledWith request: PairingRequest? = nil, problem: APIError? = nil) -> HTTPResponse {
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
                    Component.field("Code", hint: Phrase.pairingCode) {
                        Tag.input(
                            .name("code"), .value(request?.code ?? ""), .class("mono"), .verbatim, .flag("required"))
                    }
                    Component.field("Name of this device") {
                        Tag.input(.name("deviceName"), .value(request?.deviceName ?? ""), .flag("required"))
                    }
                    Tag.button(.class("button primary")) { "Pair" }
                    Tag.a(.id("open-app"), .class("button"), .flag("hidden")) { "Open in the iPhone app instead" }
                }
            }
        }
    }
}
