package dev.corridor.console;

import dev.corridor.ledger.Decision;
import dev.corridor.ledger.Page;
import java.util.List;

/** The approvers' inbox, and all decisions. */
public record DecisionLists(List<Decision> awaiting, Page<Decision> all) {}
