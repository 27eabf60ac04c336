import HTTPServer

/// What surrounds a page whose forms `setup.js` sends: the shell, a way back, and the foot that shows progress and
/// offers an undo.
struct SetupFrame {
    private let shell: Shell
    private let back: String?

    init(_ title: String, in place: Place, back: String? = nil, overviews: OverviewSource) async throws {
        shell = try await Shell(title: title, place: place, view: LiveView(setup: .activity), overviews: overviews)
        self.back = back
    }

    func page(actions: HTML = .empty, @HTMLBuilder content: () -> HTML) -> HTTPResponse {
        shell.page(heading: heading, actions: actions) {
            Tag.div(.class("scroller"), .data("setup")) { Tag.div(.class("column stack")) { content() } }
            for region in shell.overview.ofSetup { region.html }
        }
    }

    private var heading: HTML {
        Tag.div(.class("trail")) {
            if let back { Component.iconLink(.chevronLeft, "Back", to: back) }
            Tag.h1 { shell.title }
        }
    }
}
