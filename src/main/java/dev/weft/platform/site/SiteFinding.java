package dev.weft.platform.site;

/**
 * Something that is wrong with a site, or could not be checked.
 *
 * @param subject the setting, the device or the node
 * @param stopsStart whether it makes {@code serve} refuse to start, which only a problem that can be fixed in the
 *     settings does
 */
public record SiteFinding(String subject, String problem, String fix, boolean stopsStart) {
    public static SiteFinding of(String subject, String problem, String fix) {
        return new SiteFinding(subject, problem, fix, false);
    }

    public static SiteFinding fatal(String subject, String problem, String fix) {
        return new SiteFinding(subject, problem, fix, true);
    }

    @Override
    public String toString() {
        return subject + ": " + problem + "\n  Fix: " + fix;
    }
}
