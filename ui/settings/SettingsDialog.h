#pragma once

#include "core/session/Backend.h"
#include "ui/theme/FramedDialog.h"

class QListWidget;

namespace systole {

/// Shows the rules that hold in a project and where each comes from, and removes those that are the user's
/// own.
class SettingsDialog : public FramedDialog
{
    Q_OBJECT

public:
    /// `root` is empty if no project is open, and then there is no `sandbox` either.
    SettingsDialog(Backend &backend, const QString &root, const std::optional<SandboxChecked> &sandbox,
                   QWidget *parent);

signals:
    /// The dialog may be closed before it has finished.
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    void keyChangeRequested();

private:
    struct Entry {
        RuleText rule;
        RuleEffect effect = RuleEffect::Allow;
    };

    static QString sandboxText(const SandboxChecked &sandbox);
    QString sourceOf(const RuleText &rule) const;
    QWidget *makeRuleList();
    void load();
    void present(const Settings &settings);
    void showProblem(const Error &error);
    void refreshRemoval();
    void reviewTrust();
    void afterSaving(const QFuture<Result<void>> &saving);

    Backend &m_backend;
    QString m_root;
    QList<Entry> m_entries;
    FolderTrust m_trust;
    QListWidget *m_list;
    TextLabel *m_hint;
    Button *m_remove;
    TextLabel *m_trustText;
    Button *m_reviewTrust;
    TextLabel *m_problem;
};

} // namespace systole
