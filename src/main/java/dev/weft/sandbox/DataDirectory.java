package dev.weft.sandbox;

import dev.weft.platform.net.InvalidValue;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Supplier;

/** The directory of the sandbox's files. Only its owner can read it, and a lock keeps a second sandbox out. */
final class DataDirectory implements AutoCloseable {

    private final Path root;
    private final FileChannel lock;

    DataDirectory(Path path) throws IOException {
        root = path.toAbsolutePath().normalize();
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
                Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
            }
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            throw new InvalidValue("the data directory " + root + " cannot be written ("
                    + e.getClass().getSimpleName() + ")");
        }
        if (lock.tryLock() == null) {
            lock.close();
            throw new InvalidValue(
                    "the data directory " + root + " is in use; stop the other sandbox, or choose another --data-dir");
        }
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    /** Returns the text of a file, such as a secret, that is generated on first use and then kept. */
    String secret(String name, Supplier<String> make) throws IOException {
        Path file = root.resolve(name);
        if (!Files.exists(file)) {
            // A temporary file is created readable only by its owner.
            Path draft = Files.writeString(Files.createTempFile(root, name, null), make.get());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return Files.readString(file);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
