package dev.weft.driver.ndfc;

/**
 * The two kinds of object that NDFC attaches to switches. Their APIs are alike, apart from the names of paths and
 * fields.
 */
enum Resource {
    VRF("vrf"),
    NETWORK("network");

    /** With {@link #SERIALS_IN_A_URL}, this keeps a URL within NDFC's limit of 6,144 characters. */
    static final int NAMES_IN_A_URL = 60;

    static final int SERIALS_IN_A_URL = 100;

    private final String word;

    Resource(String word) {
        this.word = word;
    }

    String path() {
        return word + "s";
    }

    String nameField() {
        return word + "Name";
    }

    String namesParameter() {
        return word + "-names";
    }

    String statusField() {
        return word + "Status";
    }

    String configField() {
        return word + "TemplateConfig";
    }
}
