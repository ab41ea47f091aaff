// Plays one of Senrin's vertex-animation textures in three.js:
//
//     const water = await loadVat("water.vat.json");
//     scene.add(water.object);
//     water.setTime(seconds);

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function loadVat(url) {
    const description = await (await fetch(url)).json();
    const beside = (name) => new URL(encodeURIComponent(name), new URL(url, location.href)).href;
    const [model, texture, shader] = await Promise.all([
        new GLTFLoader().loadAsync(beside(description.mesh)),
        new THREE.TextureLoader().loadAsync(beside(description.texture)),
        fetch(beside(description.shader)).then((reply) => reply.text()),
    ]);
    Object.assign(texture, { flipY: false, generateMipmaps: false, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter });

    const uniforms = {
        vat: { value: description.vat },
        vatTexture: { value: texture },
        seconds: { value: 0 },
        emission: { value: description.emission },
        // About a pixel, in a picture that is 1,000 pixels high.
        leastAngle: { value: 0.0005 },
    };
    const material = description.kind === "mesh" ? meshMaterial(shader, uniforms) : sparkMaterial(shader, uniforms);
    const object = new THREE.Mesh(model.scene.getObjectByProperty("type", "Mesh").geometry, material);
    return { object, uniforms, setTime: (seconds) => (uniforms.seconds.value = seconds) };
}

// The standard material, so that it takes the scene's lights.
function meshMaterial(shader, uniforms) {
    const material = new THREE.MeshStandardMaterial({ roughness: 0.25 });
    material.onBeforeCompile = (program) => {
        Object.assign(program.uniforms, uniforms);
        program.vertexShader = `${shader}\nuniform float seconds; out vec3 tint;\n${program.vertexShader}`
            .replace("#include <beginnormal_vertex>", "VatPoint point = vatMesh(uv, seconds); vec3 objectNormal = point.normal;")
            .replace("#include <begin_vertex>", "vec3 transformed = point.position; tint = point.color;");
        program.fragmentShader = `uniform float emission; in vec3 tint;\n${program.fragmentShader}`
            .replace("#include <color_fragment>", "diffuseColor.rgb *= tint; totalEmissiveRadiance += emission * tint;");
    };
    return material;
}

function sparkMaterial(shader, uniforms) {
    return new THREE.ShaderMaterial({
        uniforms,
        vertexShader: `${shader}
            uniform float seconds, leastAngle;
            out vec3 tint;
            out vec2 offset;
            void main() {
                gl_Position = projectionMatrix * vec4(vatSpark(uv, seconds, modelViewMatrix, leastAngle, tint, offset), 1);
            }`,
        fragmentShader: `
            uniform float emission;
            in vec3 tint;
            in vec2 offset;
            void main() {
                if (length(offset) > 1.0) discard;
                gl_FragColor = vec4(tint * max(emission, 1.0), 1);
                #include <tonemapping_fragment>
                #include <colorspace_fragment>
            }`,
        side: THREE.DoubleSide,
        blending: uniforms.emission.value > 0 ? THREE.AdditiveBlending : THREE.NormalBlending,
        depthWrite: uniforms.emission.value === 0,
    });
}
