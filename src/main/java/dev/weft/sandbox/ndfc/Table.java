package dev.weft.sandbox.ndfc;

import java.util.Locale;

/** The two kinds of item, and the words that NDFC uses for each. */
enum Table {
    VRFS("vrf", "VRF", "vrfVlanId", 32),
    NETWORKS("network", "Network", "vlanId", 64);

    final String word;
    final String title;
    final String vlanKey;
    final int longestName;

    Table(String word, String title, String vlanKey, int longestName) {
        this.word = word;
        this.title = title;
        this.vlanKey = vlanKey;
        this.longestName = longestName;
    }

    static Table ofPath(String plural) {
        return valueOf(plural.toUpperCase(Locale.ROOT));
    }

    String key(String name) {
        return word + "/" + name;
    }
}
