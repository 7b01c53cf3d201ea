@import dev.corridor.console.Frame
@import dev.corridor.console.Say
@import dev.corridor.console.Trouble
@param Frame frame
@param Trouble page
@template.part.layout(frame = frame, title = page.title, body = @`
<section class="narrow">
  <h1>${page.title}</h1>
  <p>${Say.text(page.getMessage())}</p>
  <p><a href="/">To the overview</a></p>
</section>
`)
