package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.contract.StoreContract;
import dev.kvbench.model.Offer;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("providers")
class StoreContractTest extends StoreContract {
  private final StoreProvider provider;

  StoreContractTest(StoreProvider provider) {
    this.provider = provider;
  }

  static List<StoreProvider> builtIn() {
    return Providers.all().stream()
        .filter(provider -> provider.getClass().getName().startsWith("dev.kvbench.stores."))
        .toList();
  }

  static List<StoreProvider> loadable() {
    return builtIn().stream().filter(provider -> Loadable.here(provider.facts().id())).toList();
  }

  static Stream<Named<StoreProvider>> providers() {
    return loadable().stream().map(provider -> Named.of(provider.facts().id(), provider));
  }

  @Override
  protected StoreProvider provider() {
    return provider;
  }

  @Test
  void statesWhatItOffers() {
    assertThat(provider.facts().offers()).containsOnlyKeys(Offer.values());
  }
}
