#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/Widgets.h"

class QListWidget;
class QVBoxLayout;

namespace systole {

class Button;
class ProviderForm;

/// The providers that the user has added, and the settings of one of them.
class ProvidersPage : public QWidget
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project. It starts at `inUse`, which may be a project's
    /// own.
    ProvidersPage(Backend &backend, const Settings &settings, const std::optional<Provider> &inUse,
                  QWidget *parent = nullptr);

    /// Takes what has been typed.
    void commit();
    /// Another page changes it too.
    void showProviders(const Settings &settings);

signals:
    void changed(const systole::UserSetting &setting);
    void keyHandedOver(const QFuture<systole::Result<void>> &storing);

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
    Settings m_settings; ///< As the page opened.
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
