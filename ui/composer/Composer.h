#pragma once

#include "core/conversation/Prompt.h"
#include "ui/composer/CompletionList.h"
#include "ui/widgets/Widgets.h"

class QBoxLayout;
class QMimeData;

namespace systole {

class AttachmentBar;
class Button;
class ModelPicker;
class PromptHistory;
class SegmentSwitch;

/// Where the user writes, attaches files, and picks the mode and the model.
class Composer : public Surface
{
    Q_OBJECT

public:
    /// It takes `modelPicker` over.
    Composer(PermissionMode mode, ModelPicker *modelPicker, const CompletionList::Sources &completions,
             QWidget *parent = nullptr);
    ~Composer() override;

    void setWorking(bool working);
    /// Says that the text is an earlier message's, and offers a way out.
    void setEditsEarlier(bool editsEarlier);

    /// Stands in the empty box until Tab takes it. An empty one withdraws it.
    void suggest(const QString &prompt);
    void setMode(PermissionMode mode);
    /// Disables Draft with this reason or, without one, enables it.
    void setDraftProblem(const QString &problem);

    /// Whether the user is in the middle of a message, or between two.
    bool isInUse() const;

    Prompt prompt() const;
    /// The same, but with what Up has put out of sight, and without a prompt that it has only brought back.
    Prompt unsent() const;
    /// Empties the box. Up brings the text back.
    Prompt takePrompt();
    /// Puts a prompt back, in front of what is there.
    void restore(const Prompt &prompt);

    /// For Up to bring back, the oldest first.
    void setHistory(const QStringList &prompts);

    /// Calls `send` once no attachment is loading, unless one of those fails.
    void whenReady(const std::function<void()> &send);

    void attach(const QMimeData &data);
    void pickAttachments();

signals:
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
    void takeUpAttachments();
    void refresh();
    void placeModeSwitch();

    AttachmentBar *m_attachments;
    PromptEdit *m_edit;
    PromptHistory *m_history;
    QWidget *m_editNotice;
    Button *m_attach;
    ModelPicker *m_picker;
    Button *m_send;
    Button *m_stop;
    SegmentSwitch *m_modes;
    Button *m_draftMode = nullptr;
    QBoxLayout *m_controls;
    bool m_working = false;
    std::function<void()> m_waitingSend;
};

} // namespace systole
