@import dev.sagan.conversations.Chat
@param String typed
<%-- Browsers drop a text area's first line break, so the text's own must be the second. --%>
<textarea class="field" id="chat-text" name="body" rows="3" maxlength="${Chat.LONGEST_MESSAGE}" required aria-label="Your message"
          placeholder="Ask a question, or describe a change">
${typed}</textarea>
<div class="buttons">
  <button class="btn solid" name="mode" value="CHAT">Ask</button>
  <button class="btn" name="mode" value="IMPROVE">Improve</button>
  <small>Ask only reads. Improve makes a branch and a diff for you to accept.</small>
</div>
