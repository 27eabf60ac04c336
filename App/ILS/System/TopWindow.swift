import SwiftUI
import UIKit

/// A window above the app's own, and so above its sheets too, which no view inside the app can be.
@MainActor
enum TopWindow {
    private static var window: UIWindow?

    static func show(_ content: some View) {
        guard window == nil, let scene = UIApplication.shared.connectedScenes.first as? UIWindowScene else { return }
        scene.keyWindow?.endEditing(true)
        let top = UIWindow(windowScene: scene)
        (top.windowLevel, top.accessibilityViewIsModal) = (.alert, true)
        top.rootViewController = UIHostingController(rootView: content)
        top.makeKeyAndVisible()
        window = top
    }

    static func hide() {
        window?.isHidden = true
        window?.windowScene?.windows.first { $0.windowLevel == .normal }?.makeKey()
        window = nil
    }
}
