package dev.weft.domain.ethernet;

/** Writes a switch's underlay as a file that a person can load, whether or not the site has such a switch. */
public interface UnderlayFiles {
    /** @param release the version of the switch's software, such as 5.16 */
    String of(SwitchUnderlay underlay, String release);
}
