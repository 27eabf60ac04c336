import ILSScreens
import SwiftUI

/// What every screen of a server has: the canvas, the inbox's badge, the connection's dot, and its banner when something is wrong.
struct ScreenFrame: ViewModifier {
    let workspace: Workspace

    func body(content: Content) -> some View {
        content
            .scrollContentBackground(.hidden)
            .background(Theme.canvas)
            .safeAreaInset(edge: .top, spacing: 0) {
                if let banner = workspace.connection.banner {
                    Banner(text: banner.text, tone: banner.tone, action: banner.action) { workspace.actOnBanner() }
                }
            }
            .toolbar {
                ToolbarItemGroup(placement: .topBarTrailing) {
                    InboxButton(workspace: workspace)
                    let indicator = workspace.connection.indicator
                    StatusDot(label: indicator.label, tone: indicator.tone)
                }
            }
    }
}
