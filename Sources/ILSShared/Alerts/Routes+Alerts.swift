extension Routes {
    package static let alertSettings = Plain<AlertSettings>("GET", "/alerts")
    package static let chooseAlerts = Endpoint<AlertChoices, AlertSettings>("PUT", "/alerts")
    package static let testAlerts = Plain<Page<AlertOutcome>>("POST", "/alerts/test")
    package static let confirmAlert = Endpoint<AlertConfirmation, AlertSettings>("POST", "/alerts/confirmation")
    package static let pushKey = Plain<PushKey>("GET", "/alerts/push")
    package static let subscribeToPush = Endpoint<PushSubscription, AlertSettings>("PUT", "/alerts/push")
    package static let unsubscribeFromPush = Plain<AlertSettings>("DELETE", "/alerts/push")
    package static let saveWebhook = Endpoint<Webhook, AlertSettings>("PUT", "/alerts/webhook")
    package static let removeWebhook = Plain<AlertSettings>("DELETE", "/alerts/webhook")
    package static let presence = Endpoint<Presence, Acknowledgement>("POST", "/alerts/presence")

    package static let hook = Plain<HookStatus>("GET", "/hook")
    package static let installHook = Plain<HookStatus>("POST", "/hook/install")
    package static let removeHook = Plain<HookStatus>("POST", "/hook/remove")
}
