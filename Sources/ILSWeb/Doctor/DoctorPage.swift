import HTTPServer
import ILSGate
import ILSPresentation
import ILSServices
import ILSShared

/// The checks of `ils doctor`, as the running server sees them.
struct DoctorPage {
    let overviews: OverviewSource
    let server: StatusService

    func show(_ call: Call) async throws -> HTTPResponse {
        let diagnoses = await server.diagnoses(reachedAt: call.request.headers["host"])
        return try await SetupFrame(DoctorWording.title, in: .settings, back: "/settings", overviews: overviews).page {
            Tag.div(.class("verdict-row")) {
                Tag.p { DoctorWording.verdict(on: diagnoses) }
                Tag.a(.class("button"), .href("/doctor")) { "Check again" }
            }
            Tag.div(.class("cards")) { for diagnosis in DoctorWording.ordered(diagnoses) { card(diagnosis) } }
        }
    }

    private func card(_ diagnosis: Diagnosis) -> HTML {
        Tag.div(.class("card")) {
            Tag.span(.class("summary")) {
                Tag.span(.class("title")) { diagnosis.title }
                Tag.small { Component.sentence(diagnosis.detail) }
                if let advice = diagnosis.advice { Tag.span(.class("advice")) { Component.sentence(advice) } }
            }
            Component.badge(diagnosis.status.label)
        }
    }
}
