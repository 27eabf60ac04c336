import Foundation
import ILSGate
import ILSPresentation

extension Call {
    /// A field of the posted form. Browsers send every line break as CRLF.
    func posted(_ name: String) -> String { (request.form[name] ?? "").replacing("\r\n", with: "\n") }

    /// The browser's time zone, which the pages' script puts in a cookie.
    var timeZone: TimeZone { request.cookie("ils_zone").flatMap(TimeZone.init(named:)) ?? .current }

    /// What a `Component.toggle` asks for.
    var switchesOn: Bool { posted("on") == "true" }

    /// The name is passed in the query, since in a path a browser would resolve a name such as `..`.
    var subject: String { text("name") ?? "" }
}
