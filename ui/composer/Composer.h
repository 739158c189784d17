#pragma once

#include "core/conversation/Prompt.h"
#include "ui/composer/CompletionList.h"
#include "ui/composer/PromptHistory.h"
#include "ui/widgets/Widgets.h"

class QBoxLayout;
class QMimeData;

namespace systole {

class AttachmentBar;
class Button;
class ModelPicker;
class SegmentSwitch;

/// The input area in which the user writes a message, attaches files, and picks the mode and the model.
class Composer : public Surface
{
    Q_OBJECT

public:
    /// Takes ownership of `modelPicker`.
    Composer(PermissionMode mode, ModelPicker *modelPicker, const CompletionList::Sources &completions,
             const PromptHistory::Source &otherPrompts = {}, QWidget *parent = nullptr);
    ~Composer() override;

    /// Sets whether the agent is working. While it is, Stop is shown, and Send becomes Queue.
    void setWorking(bool working);
    /// Shows or hides the notice that an earlier message is being edited. The notice has a Cancel button.
    void setEditNoticeVisible(bool editsEarlier);

    /// Shows `prompt` in the empty text box, where Tab accepts it. An empty `prompt` removes the suggestion.
    void suggest(const QString &prompt);
    void setMode(PermissionMode mode);
    /// Disables the Draft button and gives `problem` as the reason. An empty `problem` enables the button.
    void setDraftProblem(const QString &problem);
    bool offersDraft() const;
    /// Acts like a click on the button of `mode`.
    void pickMode(PermissionMode mode);
    void pickNextMode();
    /// Returns the mode that the session had before it went into plan mode.
    PermissionMode modeBeforePlan() const { return m_modeBeforePlan; }

    /// Returns true if the composer has content, or if the user typed in it a moment ago.
    bool isInUse() const;

    Prompt prompt() const;
    /// Returns the content worth saving. Unlike prompt(), this includes text that the user left by browsing
    /// the history, and excludes a recalled prompt that is unchanged.
    Prompt unsent() const;
    /// Empties the composer and returns its content. The text is added to the history.
    Prompt takePrompt();
    /// Inserts `prompt` before the current content.
    void restore(const Prompt &prompt);

    /// Sets the prompts that the Up key recalls, oldest first.
    void setHistory(const QStringList &prompts);

    /// Calls `send` once all attachments have loaded. Drops the call if an attachment fails to load.
    void whenReady(const std::function<void()> &send);

    void attach(const QMimeData &data);
    void attachText(const QString &name, const QString &text);
    void pickAttachments();

signals:
    /// Emitted when the text or the attachments change.
    void changed();
    void submitted();
    void stopRequested();
    void editCancelled();
    void modePicked(systole::PermissionMode mode);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeEditNotice() const;
    QWidget *makeModeSwitch(PermissionMode initial);
    bool isEmpty() const;
    void onAttachmentsChanged();
    void refresh();
    void placeModeSwitch();

    AttachmentBar *m_attachments;
    PromptEdit *m_edit;
    PromptHistory *m_history;
    QWidget *m_editNotice;
    TextLabel *m_commandNotice;
    Button *m_attach;
    ModelPicker *m_picker;
    Button *m_send;
    Button *m_stop;
    SegmentSwitch *m_modes;
    QMap<PermissionMode, Button *> m_modeButtons;
    PermissionMode m_modeBeforePlan = PermissionMode::Default;
    QBoxLayout *m_controls;
    bool m_working = false;
    std::function<void()> m_waitingSend;
};

} // namespace systole
