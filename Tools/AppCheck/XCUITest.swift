// What App/UITests may use of Apple's XCTest beyond the part that Linux has. It is only ever type-checked.
import XCTest

/// Linux's `NSPredicate` has no format-string initializer.
final class NSPredicate {
    init(format: String, argumentArray: [Any]?) {}
}

@MainActor
class XCUIElement {
    enum ElementType: UInt { case any, textField, textView, searchField }

    let exists = false
    let isHittable = false
    let isEnabled = false
    let buttons = XCUIElementQuery()
    let cells = XCUIElementQuery()
    let navigationBars = XCUIElementQuery()
    let staticTexts = XCUIElementQuery()
    let switches = XCUIElementQuery()

    func descendants(matching type: ElementType) -> XCUIElementQuery { XCUIElementQuery() }
    func waitForExistence(timeout: TimeInterval) -> Bool { false }
    func waitForNonExistence(timeout: TimeInterval) -> Bool { false }
    func tap() {}
    func typeText(_ text: String) {}
    func swipeLeft() {}
    func swipeUp(velocity: XCUIGestureVelocity) {}
    func screenshot() -> XCUIScreenshot { XCUIScreenshot() }
}

final class XCUIApplication: XCUIElement {
    func launch() {}
}

@MainActor
final class XCUIElementQuery {
    var buttons: XCUIElementQuery { self }
    var firstMatch: XCUIElement { XCUIElement() }
    var allElementsBoundByIndex: [XCUIElement] { [] }

    subscript(key: String) -> XCUIElement { XCUIElement() }

    func matching(_ predicate: NSPredicate) -> XCUIElementQuery { self }
    func containing(_ predicate: NSPredicate) -> XCUIElementQuery { self }
}

enum XCUIGestureVelocity { case slow }

final class XCUIScreenshot {}

final class XCTAttachment {
    enum Lifetime { case keepAlways, deleteOnSuccess }

    var name: String?
    var lifetime = Lifetime.deleteOnSuccess

    init(screenshot: XCUIScreenshot) {}
}

extension XCTestCase {
    func add(_ attachment: XCTAttachment) {}
}
