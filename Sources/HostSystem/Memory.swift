import CHostSystem

/// Keeps a server that runs for weeks small. glibc otherwise holds on to what each thread once used.
package enum Memory {
    /// Limits the number of malloc arenas. Call it at launch.
    package static func shareBetweenThreads() { host_limit_arenas() }

    package static func returnUnused() { host_trim_memory() }

    /// Gives back the pages that are needed only for loading the program and for making a certificate, about 5 MB.
    package static func releaseStartupPages() { host_release_startup_pages() }
}
