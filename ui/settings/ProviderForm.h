#pragma once

#include "core/session/Backend.h"
#include "ui/settings/SettingsForm.h"

class QLineEdit;

namespace systole {

class ConnectionForm;
class ModelPicker;

/// Edits all settings of one provider.
class ProviderForm : public SettingsForm
{
    Q_OBJECT

public:
    /// If `isUsersOwn` is false, only the key can be changed. `generalWindow` is the context window size that
    /// is set for all providers.
    ProviderForm(Backend &backend, const Provider &provider, bool isUsersOwn,
                 std::optional<int> generalWindow, QWidget *parent = nullptr);

    /// Commits pending input, as if the user had left the field.
    void commit();

signals:
    /// Emitted just before changed(), with the provider as it is after the edit.
    void edited(const systole::Provider &provider);
    void keySaveStarted(const QFuture<systole::Result<void>> &storing);

private:
    ModelPicker *addModel(const QString &name, QString Provider::*field, const QString &hint = {});
    void addWindow(std::optional<int> general);
    void addApi();
    void enterWindow();
    UserSetting change(const std::function<void(Provider &)> &edit);
    void refresh();

    Backend &m_backend;
    Provider m_provider;
    ConnectionForm *m_connection;
    ModelPicker *m_model = nullptr;
    ModelPicker *m_smallModel = nullptr;
    QLineEdit *m_window = nullptr;
};

} // namespace systole
