import SwiftUI

@main
struct ILSApp: App {
    #if PUSH
        @UIApplicationDelegateAdaptor(PushDelegate.self) private var delegate
    #endif

    var body: some Scene {
        WindowGroup {
            RootView(app: Phone.app)
        }
    }
}
