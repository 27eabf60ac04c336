import SwiftUI

extension Color {
    /// Follows the system's appearance. Both are 0xRRGGBB.
    init(light: Int, dark: Int) {
        self.init(uiColor: UIColor { UIColor(Color(rgb: $0.userInterfaceStyle == .dark ? dark : light)) })
    }
}
