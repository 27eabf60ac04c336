import ILSScreens
import SwiftUI

@main
struct ILSApp: App {
    @State private var app = AppModel(platform: Phone.platform)

    var body: some Scene {
        WindowGroup {
            RootView(app: app)
        }
    }
}
