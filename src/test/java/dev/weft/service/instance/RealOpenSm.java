package dev.weft.service.instance;

import dev.weft.platform.net.Guid;
import dev.weft.sandbox.ufm.UfmSimulator;
import dev.weft.testing.Daemon;
import dev.weft.testing.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Debian's OpenSM on ibsim, in a network namespace of its own. The hosts are connected to one switch, and are named by
 * GUID.
 */
final class RealOpenSm implements AutoCloseable {
    private final Path directory;
    private final Daemon fabric;
    private final Daemon manager;

    RealOpenSm(Path directory, List<String> guids, UfmSimulator ufm) throws IOException {
        this.directory = directory;
        List<String> hosts =
                Stream.concat(Stream.of("0000000000000011"), guids.stream()).toList();
        StringBuilder net = new StringBuilder();
        StringBuilder leaf = new StringBuilder("Switch " + hosts.size() + " \"leaf\"\n");
        for (int i = 0; i < hosts.size(); i++) {
            // ibsim gives a port the GUID after its adapter's.
            net.append("caguid=0x%x\nHca 1 \"h%s\"\n[1] \"leaf\"[%d]\n\n"
                    .formatted(Guid.of(hosts.get(i)).bits() - 1, hosts.get(i), i + 1));
            leaf.append("[%d] \"h%s\"[1]\n".formatted(i + 1, hosts.get(i)));
        }
        Files.writeString(directory.resolve("net"), net.append(leaf));
        fabric = new Daemon(directory, "ibsim", "unshare", "--net", "ibsim", "-s", "net");
        fabric.awaitUntil(() -> Files.readString(Path.of("/proc", fabric.pid(), "comm"))
                        .startsWith("ibsim")
                && Files.readString(Path.of("/proc", fabric.pid(), "net/unix")).contains("sim:ctl"));
        ufm.program(this::store);
        manager = new Daemon(
                directory,
                "manager",
                inside(hosts.get(0), "opensm -F /dev/null -d2 -s 0 -f opensm.log -P partitions.conf"));
        manager.awaitUntil(
                () -> Files.readString(directory.resolve("opensm.log")).contains("SUBNET UP"));
        ufm.program(conf -> {
            store(conf);
            Shell.run("bash", "-c", "kill -HUP " + manager.pid());
        });
    }

    /** Replaces the file by a rename, because OpenSM opens the whole fabric if it reads a half-written file. */
    private void store(String conf) {
        try {
            Files.move(
                    Files.writeString(directory.resolve("next.conf"), conf),
                    directory.resolve("partitions.conf"),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String[] inside(String guid, String command) {
        String line = "nsenter --net -t %s env SIM_HOST=h%s OSM_CACHE_DIR=. OSM_TMP_DIR=. ibsim-run %s"
                .formatted(fabric.pid(), guid, command);
        return line.split(" ");
    }

    /** Returns the port's PKey table from slot 0. The top bit of an entry is set for a full member. */
    List<String> pkeyTable(String guid) {
        return Pattern.compile("0x\\p{XDigit}{4}")
                .matcher(Shell.run(directory, inside(guid, "smpquery -D pkeys 0")))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    boolean findsPath(String from, String to) {
        return Shell.run(directory, inside(from, "saquery --src-to-dst " + lid(from) + ":" + lid(to)))
                .contains("PathRecord dump");
    }

    private String lid(String guid) {
        return Pattern.compile("(?m)^Lid:\\.+([0-9]+)")
                .matcher(Shell.run(directory, inside(guid, "smpquery -D portinfo 0")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Override
    public void close() {
        manager.close();
        fabric.close();
    }
}
