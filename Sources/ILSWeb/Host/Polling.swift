import HTTPServer
import ILSGate

extension Call {
    /// Whether `host.js` is asking for the page's regions alone.
    var wantsRegions: Bool { text("only") == "regions" }
}

extension HTTPResponse {
    static func regions(_ regions: Region...) -> HTTPResponse { .html(HTML { for region in regions { region.html } }) }
}

extension Component {
    /// `host.js` keeps the regions in this up to date while the page is in view.
    /// `interval` is in milliseconds.
    static func polled(interval: Int = 2000, @HTMLBuilder content: () -> HTML) -> HTML {
        Tag.div(.class("stack"), .data("host", "\(interval)")) { content() }
    }
}
