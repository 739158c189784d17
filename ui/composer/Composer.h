#pragma once

#include "ui/composer/CompletionList.h"
#include "ui/theme/Widgets.h"

namespace systole {

class Button;
class ModelPicker;
class PromptHistory;
class SegmentSwitch;

/// Where the user writes, and picks the mode and the model.
class Composer : public Surface
{
    Q_OBJECT

public:
    Composer(PermissionMode mode, const QString &modelId, const CompletionList::ListFiles &listFiles,
             QWidget *parent = nullptr);

    void setWorking(bool working);

    void setModel(const QString &id);
    void setMode(PermissionMode mode);

    bool hasDraft() const;
    /// Whether the user is in the middle of a message, or between two.
    bool isInUse() const;

    /// Empties the box. Gives nothing if it is blank.
    QString takeText();

    /// For Up to bring back, the oldest first.
    void setHistory(const QStringList &prompts);

    /// Puts prompts back, in front of what is there.
    void restore(const QStringList &prompts);

signals:
    void submitted();
    void stopRequested();
    void modePicked(systole::PermissionMode mode);
    void modelPicked(const QString &id);

private:
    QWidget *makeModeSwitch(PermissionMode initial);
    void refresh();

    PromptEdit *m_edit;
    PromptHistory *m_history;
    ModelPicker *m_picker;
    Button *m_send;
    Button *m_stop;
    SegmentSwitch *m_modes;
    bool m_working = false;
};

} // namespace systole
