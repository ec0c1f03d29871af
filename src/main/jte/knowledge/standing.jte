@import dev.sagan.knowledge.BeliefStatus
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.page.Formats
@import dev.sagan.writeups.Confidence
@param String status
@param String confidence
<div class="control">
  <label for="field-status">Status</label>
  <select class="field" id="field-status" name="status">
    @for(var option : BeliefStatus.values())
      <option value="${option.name()}" selected="${option.name().equals(status)}">${Formats.words(option.code())}</option>
    @endfor
  </select>
</div>
<div class="control">
  <label for="field-confidence">Confidence</label>
  <select class="field" id="field-confidence" name="confidence">
    @for(var option : Confidence.values())
      <option value="${option.name()}" selected="${option.name().equals(confidence)}">${KnowledgeWords.confidence(option)}</option>
    @endfor
  </select>
</div>
