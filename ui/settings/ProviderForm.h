#pragma once

#include "core/session/Backend.h"
#include "ui/settings/SettingsForm.h"

class QLineEdit;

namespace systole {

class ConnectionForm;
class ModelPicker;

/// All of one provider's settings.
class ProviderForm : public SettingsForm
{
    Q_OBJECT

public:
    /// Unless it `isUsersOwn`, only its key can be changed. `generalWindow` is the setting for all providers.
    ProviderForm(Backend &backend, const Provider &provider, bool isUsersOwn,
                 std::optional<int> generalWindow, QWidget *parent = nullptr);

    /// Takes what has been typed, as if the user had left the field.
    void commit();

signals:
    void edited(const systole::Provider &provider);
    void keyHandedOver(const QFuture<systole::Result<void>> &storing);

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
