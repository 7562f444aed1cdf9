package dev.kvbench.worker;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Asks the library on this JVM's class path about one text option. It takes a file, a store's id,
 * an option's name and its value. It writes the warnings to the file, or a refusal with exit code
 * 2.
 */
public final class OptionCheck {

  private OptionCheck() {}

  public static void main(String[] args) throws IOException {
    Path answer = Path.of(args[0]);
    StoreProvider store = Providers.find(args[1]);
    StoreOption option = Names.find("option", args[2], store.facts().options(), StoreOption::name);
    try {
      store.check(option, args[3]);
      Files.write(answer, store.warnings(option, args[3]));
      System.exit(0);
    } catch (BadInputException refusal) {
      Files.write(answer, List.of(String.valueOf(refusal.getMessage())));
      System.exit(2);
    }
  }
}
