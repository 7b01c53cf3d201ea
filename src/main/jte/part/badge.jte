@import dev.corridor.console.Say
@param Object word
<span class="badge ${Say.tone(word)}">${Say.words(word)}</span>