import SafariServices
import SwiftUI

/// Safari inside the app. Safari itself would put the app, and with it the forwarded port, to sleep.
struct SafariPage: UIViewControllerRepresentable {
    let url: URL

    func makeUIViewController(context: Context) -> SFSafariViewController { SFSafariViewController(url: url) }
    func updateUIViewController(_ page: SFSafariViewController, context: Context) {}
}
