FROM python:3.12-slim

# implicit needs OpenMP, and osmium needs Expat.
RUN apt-get update && apt-get install -y --no-install-recommends libexpat1 libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home rather && install -d -o rather /data

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt /source && rm -rf /source

# Rasa's environment and the dialogue model go into the image, so a container starts in seconds.
USER rather
ENV RATHER_HOME=/data
WORKDIR /data
RUN UV_NO_CACHE=1 rather train

VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", \
    "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["rather"]
CMD ["serve", "--host", "0.0.0.0"]
