#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/Widgets.h"

class QListWidget;

namespace systole {

class Button;

/// The settings page that shows a project's permission rules and where each comes from. It lets the user
/// remove their own rules.
class PermissionsPage : public QWidget
{
    Q_OBJECT

public:
    /// If no project is open, `root` and `sandbox` are both empty.
    PermissionsPage(Backend &backend, const QString &root, const std::optional<SandboxChecked> &sandbox,
                    QWidget *parent = nullptr);

    void focus();

signals:
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    void failed(const systole::Error &error);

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
};

} // namespace systole
