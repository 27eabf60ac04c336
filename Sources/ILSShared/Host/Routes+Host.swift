extension Routes {
    package static let addresses = Plain<Page<ReachableAddress>>("GET", "/server/addresses")
    package static let proveIdentity = Endpoint<IdentityChallenge, IdentityProof>("POST", "/server/proof")
    package static let invite = Endpoint<InvitationRequest, Invitation>("POST", "/server/invitation")
    package static let remoteAccess = Plain<RemoteAccess>("GET", "/server/remote")
    package static let updateRemoteAccess = Endpoint<RemoteAccessChange, RemoteAccess>("PUT", "/server/remote")
    package static let readiness = Plain<Readiness>("GET", "/server/readiness")
    package static let setKeepAwake = Endpoint<KeepAwakeChange, KeepAwake>("PUT", "/server/keep-awake")

    package static let tunnel = Plain<TunnelStatus>("GET", "/tunnel/status")
    package static let startTunnel = Endpoint<TunnelRequest, TunnelStatus>("POST", "/tunnel/start")
    package static let stopTunnel = Plain<TunnelStatus>("POST", "/tunnel/stop")
    package static let forgetTunnelToken = Plain<TunnelStatus>("DELETE", "/tunnel/token")

    package static let metrics = Plain<SystemMetrics>("GET", "/system/metrics")
    package static let metricsSocket = Plain<SystemMetrics>("GET", "/system/metrics/live")
    package static let metricsStream = Plain<SystemMetrics>("POST", "/system/metrics/live")
    package static let processes = Plain<Page<HostProcess>>("GET", "/system/processes")
    package static let hostFiles = Plain<FileListing>("GET", "/system/files")
    package static let filePreview = Plain<FilePreview>("GET", "/system/files/preview")
    package static let fileText = Plain<ConfigText>("GET", "/system/files/text")
    package static let saveFileText = Endpoint<FileEdit, ConfigText>("PUT", "/system/files/text")
    package static let fileContent = Plain<RawBody>("GET", "/system/files/content")
}
