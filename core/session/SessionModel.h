#pragma once

#include "core/model/ModelClient.h"
#include "core/protocol/Event.h"
#include "core/store/SessionPlan.h"

namespace systole {

/// Holds a session's choice of model, provider, effort and speed.
class SessionModel : public QObject
{
    Q_OBJECT

public:
    SessionModel(const SessionPlan &plan, ModelClient &client);

    /// Returns the current model, with the details that its server has reported so far.
    const ModelInfo &current() const { return m_model; }
    std::optional<ModelInfo> fallback() const;
    std::optional<Effort> effort() const { return m_effort; }
    ModelChanged state() const { return {m_model, m_effort, m_providers}; }

    /// Returns why no request may be sent until the user chooses a model. Empty if requests may be sent.
    QString blockedReason() const;

    /// An empty id stands for the provider's configured model.
    Result<ModelInfo> named(const ModelName &name) const;
    /// Switches to the model `name`. An empty id selects the provider's configured model.
    void choose(const ModelName &name);
    /// Switches the model according to the argument of /model: a model, a provider, or both.
    void chooseByWords(const QString &words);
    void setEffort(std::optional<Effort> effort);
    void setFastMode(bool isOn);

    /// Fetches a self-hosted model's details, so that the window can show them before the first prompt.
    void prefetchInfo();
    /// Stores the model details that the loop fetched from the server.
    void storeDetails(const ModelInfo &described);
    /// Applies the user's changes to the provider settings.
    void applySettings(const Settings &settings);

signals:
    /// Emitted with the model that the next request should use.
    void chosen(const systole::ModelInfo &model);
    /// Emitted when state() may have changed, even if the choice of model is the same.
    void changed();
    void warned(const QString &text);

private:
    std::optional<Provider> providerNamed(const QString &name) const;
    void update(const ModelInfo &described);
    void warnOnce(const QString &warning);

    ModelClient &m_client;
    QList<Provider> m_providers;
    FolderTrust::State m_trust;
    ModelInfo m_model;
    std::optional<Effort> m_effort;
    bool m_isFast;
    QString m_lostOrigin;
    QString m_lastWarning;
};

} // namespace systole
