import ILSScreens
import SwiftUI
import WebKit

/// A preview's pages. They cannot lead the view to another site.
struct PreviewWebView: UIViewRepresentable {
    let model: PreviewModel
    let entry: PreviewModel.Entry
    let isPicking: Bool
    let sentCount: Int

    func makeCoordinator() -> Coordinator { Coordinator(model: model) }

    func makeUIView(context: Context) -> WKWebView {
        let configuration = WKWebViewConfiguration()
        configuration.userContentController.add(context.coordinator, name: "ils")
        let view = WKWebView(frame: .zero, configuration: configuration)
        view.navigationDelegate = context.coordinator
        view.isInspectable = true
        return view
    }

    func updateUIView(_ view: WKWebView, context: Context) {
        let shown = context.coordinator
        if shown.entry != entry {
            shown.entry = entry
            view.load(URLRequest(url: entry.url))
        }
        let request = shown.sentCount != sentCount ? "forget" : isPicking ? "pick" : "stopPicking"
        shown.sentCount = sentCount
        view.evaluateJavaScript("postMessage({ ils: '\(request)' }, '*')", completionHandler: nil)
    }

    static func dismantleUIView(_ view: WKWebView, coordinator: Coordinator) {
        view.configuration.userContentController.removeAllScriptMessageHandlers()
    }

    @MainActor final class Coordinator: NSObject, WKNavigationDelegate, WKScriptMessageHandler {
        let model: PreviewModel
        var entry: PreviewModel.Entry?
        var sentCount = 0

        init(model: PreviewModel) { self.model = model }

        func userContentController(_ controller: WKUserContentController, didReceive message: WKScriptMessage) {
            guard message.frameInfo.isMainFrame, let report = message.body as? [String: Any] else { return }
            model.note(
                path: report["path"] as? String ?? "/", text: report["text"] as? String ?? "",
                errors: report["errors"] as? Int ?? 0, hasPicked: report["hasPicked"] as? Bool == true)
        }

        func webView(_ webView: WKWebView, decidePolicyFor action: WKNavigationAction) async
            -> WKNavigationActionPolicy
        {
            guard let url = action.request.url, action.targetFrame?.isMainFrame != false else { return .allow }
            if url.host() == entry?.url.host(), url.port == entry?.url.port, action.targetFrame != nil { return .allow }
            if action.navigationType == .linkActivated, ReplyLink.isSafe(url) {
                _ = await UIApplication.shared.open(url)
            }
            return .cancel
        }

        func webView(_ webView: WKWebView, respondTo challenge: URLAuthenticationChallenge) async -> (
            URLSession.AuthChallengeDisposition, URLCredential?
        ) {
            guard let trust = challenge.protectionSpace.serverTrust, entry?.pin != nil,
                challenge.protectionSpace.host == entry?.url.host()
            else { return (.performDefaultHandling, nil) }
            return model.accepts(trust)
                ? (.useCredential, URLCredential(trust: trust)) : (.cancelAuthenticationChallenge, nil)
        }
    }
}
