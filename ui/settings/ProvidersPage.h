#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/Widgets.h"

class QListWidget;
class QVBoxLayout;

namespace systole {

class Button;
class ProviderForm;

/// The settings page that lists the user's providers and edits the selected provider.
class ProvidersPage : public QWidget
{
    Q_OBJECT

public:
    /// `settings` are the settings that apply outside any project. The page first selects `inUse`, which may
    /// be a provider that a project defines.
    ProvidersPage(Backend &backend, const Settings &settings, const std::optional<Provider> &inUse,
                  QWidget *parent = nullptr);

    /// Commits pending input in the selected provider's form.
    void commit();
    /// Refreshes the providers and the default provider, which GeneralPage can also change.
    void showProviders(const Settings &settings);

signals:
    void changed(const systole::UserSetting &setting);
    void keySaveStarted(const QFuture<systole::Result<void>> &storing);

private:
    struct Entry {
        Provider provider;
        bool isUsersOwn = true;
    };

    QWidget *makeList();
    void offerPresets();
    void add(const Provider &preset);
    bool isListed(const QString &name) const;
    void append(const Entry &entry);
    void askToRemove();
    void showCurrent();
    void refresh();

    Backend &m_backend;
    Settings m_settings; ///< The settings at the time the page was opened.
    QList<Entry> m_entries;
    QString m_default;
    QListWidget *m_list;
    Button *m_add;
    Button *m_remove;
    SpanLabel *m_heading;
    Button *m_makeDefault;
    QVBoxLayout *m_details;
    ProviderForm *m_form = nullptr;
};

} // namespace systole
