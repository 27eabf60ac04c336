#include <microhttpd.h>
#include <string.h>

// Swift cannot call variadic C functions, so each one that we need has a typed wrapper here.

// Leaves paths and queries encoded: decoded early, "a%2Fb" would become two segments and "%00" would cut the text.
static inline size_t shim_keep_escapes(void *context, struct MHD_Connection *connection, char *text) {
    return strlen(text);
}

static inline struct MHD_Daemon *shim_start_daemon(
    unsigned connection_limit, unsigned idle_seconds, const char *certificate, const char *key,
    MHD_AccessHandlerCallback on_request, MHD_RequestCompletedCallback on_completed, void *context
) {
    unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE
        | MHD_USE_NO_LISTEN_SOCKET;
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(
        certificate ? flags | MHD_USE_TLS : flags, 0, NULL, NULL, on_request, context,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, context,
        MHD_OPTION_UNESCAPE_CALLBACK, shim_keep_escapes, NULL,
        MHD_OPTION_ARRAY, certificate ? tls : tls + 3,
        MHD_OPTION_END);
}

// The library closes the socket, also if it refuses it.
static inline void shim_add_connection(struct MHD_Daemon *daemon, int socket) {
    struct sockaddr_storage peer = {0};
    socklen_t length = sizeof peer;
    getpeername(socket, (struct sockaddr *)&peer, &length);
    MHD_add_connection(daemon, socket, (struct sockaddr *)&peer, length);
}

static inline unsigned shim_connection_count(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
}

static inline int shim_is_tls(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION) != NULL;
}

static inline int shim_connection_socket(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    return info ? info->connect_fd : -1;
}

static inline void shim_close_upgraded(struct MHD_UpgradeResponseHandle *handle) {
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static const uint64_t shim_size_unknown = MHD_SIZE_UNKNOWN;
static const ssize_t shim_end_of_stream = MHD_CONTENT_READER_END_OF_STREAM;
static const ssize_t shim_end_with_error = MHD_CONTENT_READER_END_WITH_ERROR;
