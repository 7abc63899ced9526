package dev.weft.platform.database;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Loopback;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to reach PostgreSQL. {@code application.yaml} hands these to the connection pool. */
@ConfigurationProperties("weft.database")
public record DatabaseSettings(
        String url,
        @DefaultValue("weft") String username,
        @DefaultValue("") String password) {
    private static final Pattern HOSTS = Pattern.compile("jdbc:postgresql://([^/?]+)");
    private static final Pattern OWN_MODE = Pattern.compile("[?&]sslmode=");

    public DatabaseSettings {
        if (url == null || !url.startsWith("jdbc:postgresql:")) {
            throw new InvalidValue("weft.database.url " + (url == null ? "is missing" : "is not valid")
                    + "; write it as jdbc:postgresql://db.example.net/weft");
        }
        url = verified(url);
    }

    /**
     * Adds certificate verification to the URL of a remote database, unless the URL sets {@code sslmode} itself. By
     * default the JDBC driver trusts any server, and whoever can impersonate the database controls Weft.
     */
    public static String verified(String url) {
        Matcher hosts = HOSTS.matcher(url);
        boolean leftAlone = OWN_MODE.matcher(url).find()
                || !hosts.lookingAt()
                || Stream.of(hosts.group(1).split(","))
                        .map(host -> host.replaceFirst(":[0-9]+$", ""))
                        .allMatch(Loopback::is);
        return leftAlone ? url : url + (url.contains("?") ? "&" : "?") + "sslmode=verify-full";
    }

    @Override
    public String toString() {
        return "DatabaseSettings[" + username + "]";
    }
}
