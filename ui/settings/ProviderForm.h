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
    /// Unless it `isUsersOwn`, only its key can be changed.
    ProviderForm(Backend &backend, const Provider &provider, bool isUsersOwn, QWidget *parent = nullptr);

    /// Takes what has been typed, as if the user had left the field.
    void commit();

signals:
    void edited(const systole::Provider &provider);

private:
    ModelPicker *addModel(const QString &name, QString Provider::*field, const QString &hint = {});
    void addWindow();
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
