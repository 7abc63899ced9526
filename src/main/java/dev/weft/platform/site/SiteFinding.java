package dev.weft.platform.site;

/**
 * Something that is wrong with a site, or could not be checked.
 *
 * @param subject the setting, the device or the node
 * @param stopsStart whether {@code serve} refuses to start with it. That is only so when a change of the settings fixes it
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
